import type { ReactElement, ReactNode } from "react";
import { directionOf, nameOf, plain } from "../components/words";

interface Named {
  id: string;
  title: string;
}

interface Selection {
  isSelected: boolean;
  toggle: () => void;
}

/** One line of the list, with the box that selects it for copying. */
export function Row({
  of,
  isSelected,
  toggle,
  children,
}: Selection & { of: Named; children: ReactNode }): ReactElement {
  return (
    <li className="recorded" data-decision={of.id}>
      <input
        type="checkbox"
        aria-label={`Select ${nameOf(of.id)}`}
        checked={isSelected}
        onChange={toggle}
      />
      {children}
    </li>
  );
}

interface FoldedProps {
  of: Named & { decision: string };
  isUnread?: boolean;
  open: () => void;
  children?: ReactNode;
}

export function Folded({
  of: { id, title, decision },
  isUnread,
  open,
  children,
}: FoldedProps): ReactElement {
  return (
    <button
      type="button"
      className="folded"
      aria-expanded={false}
      data-unread={isUnread}
      dir={directionOf(title)}
      onClick={open}
    >
      <span className="id">{nameOf(id)}</span>
      <span className="folded-title clipped">{plain(title)}</span>
      <span className="folded-answer clipped" dir={directionOf(decision)}>
        {plain(decision)}
      </span>
      {children}
    </button>
  );
}
