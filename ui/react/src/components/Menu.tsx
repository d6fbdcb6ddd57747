import { Ellipsis, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { STEPS } from "../keyboard/keys";
import { Button } from "./Button";
import { Shortcut } from "./Shortcut";

export interface MenuItem {
  label: string;
  run: () => unknown;
  shortcut?: string;
}

interface Props {
  items: (MenuItem | false)[];
  label?: string;
  icon?: LucideIcon;
}

/** What is seldom needed. Items that do not apply are left out. */
export function Menu({ items, label = "More", icon = Ellipsis }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  const close = (): void => frame.current?.querySelector("button")?.focus();
  useLayoutEffect(() => {
    if (!isOpen) return;
    frame.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
    frame.current?.querySelector<HTMLElement>("[role=menuitem]")?.focus();
  }, [isOpen]);
  const step = (event: KeyboardEvent): void => {
    const [all, by] = [[...event.currentTarget.querySelectorAll("button")], STEPS[event.key]];
    if (!by && event.key !== "Escape") return;
    event.preventDefault();
    if (by) all.at((all.findIndex((each) => each.matches(":focus")) + by) % all.length)?.focus();
    else close();
  };
  return (
    <div className="more" ref={frame}>
      <Button
        tone="quiet"
        icon={icon}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {label}
      </Button>
      {isOpen && (
        <div
          className="menu"
          role="menu"
          onKeyDown={step}
          onBlur={({ currentTarget, relatedTarget }) =>
            setOpen(currentTarget.contains(relatedTarget))
          }
        >
          {items.map(
            (item) =>
              item && (
                <button
                  key={item.label}
                  type="button"
                  role="menuitem"
                  onClick={() => {
                    close();
                    item.run();
                  }}
                >
                  {item.label}
                  {item.shortcut && <Shortcut name={item.shortcut} />}
                </button>
              ),
          )}
        </div>
      )}
    </div>
  );
}
