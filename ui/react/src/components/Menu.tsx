import { Ellipsis } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { STEPS } from "../keyboard/keys";
import { Button } from "./Button";
import { Shortcut } from "./Shortcut";

export interface MenuItem {
  label: string;
  run: () => unknown;
  shortcut?: string;
}

/** What a card seldom needs. Items that do not apply are left out. */
export function Menu({ items }: { items: (MenuItem | false)[] }): ReactElement {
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
        icon={Ellipsis}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        More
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
