import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { plain } from "../components/words";
import { move } from "../cursor/move";
import { useStore } from "../state/store";

export function SectionTitle({
  title,
  isCollapsed,
}: {
  title: string;
  isCollapsed: boolean;
}): ReactElement {
  const store = useStore();
  const Chevron = isCollapsed ? ChevronRight : ChevronDown;
  const toggle = (): void => move(store, { to: "section", title });
  return (
    <h2 className="section-title">
      <button type="button" className="collapser" aria-expanded={!isCollapsed} onClick={toggle}>
        <bdi>{plain(title)}</bdi>
        <Chevron size={15} aria-hidden />
      </button>
    </h2>
  );
}
