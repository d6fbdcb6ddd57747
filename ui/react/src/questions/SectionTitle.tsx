import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { plain } from "../components/words";
import { useStore } from "../state/store";
import { activeRow } from "./cursor";

export function SectionTitle({
  title,
  isCollapsed,
}: {
  title: string;
  isCollapsed: boolean;
}): ReactElement {
  const store = useStore();
  const Chevron = isCollapsed ? ChevronRight : ChevronDown;
  const toggle = (): void =>
    store.setState(({ collapsed, active }) => ({
      collapsed: isCollapsed ? collapsed.filter((other) => other !== title) : [...collapsed, title],
      // No key may answer a question that is hidden.
      active: activeRow(store)?.section.title === title ? null : active,
    }));
  return (
    <h2 className="section-title">
      <button type="button" className="collapser" aria-expanded={!isCollapsed} onClick={toggle}>
        <bdi>{plain(title)}</bdi>
        <Chevron size={15} aria-hidden />
      </button>
    </h2>
  );
}
