import { Banner } from "clarify-react/components/Banner";
import type { ReactElement } from "react";
import { useInbox } from "../../state/store";

export function PollingBanner(): ReactElement | null {
  const cause = useInbox((state) => state.inbox?.polling);
  if (!cause) return null;
  return (
    <Banner tone="neutral" title="Changes may take a few seconds to show">
      <p>Clarify is checking for them at intervals, because {cause}.</p>
    </Banner>
  );
}
