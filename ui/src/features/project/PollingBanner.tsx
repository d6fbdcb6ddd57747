import type { ReactElement } from "react";
import { Banner } from "../../components/Banner";
import { useApp } from "../../state/store";

export function PollingBanner(): ReactElement | null {
  const cause = useApp((state) => state.inbox?.polling);
  if (!cause) return null;
  return (
    <Banner tone="neutral" title="Changes may take a few seconds to show">
      <p>Clarify is checking for them at intervals, because {cause}.</p>
    </Banner>
  );
}
