import { Fragment, type ReactElement } from "react";
import { Dialog } from "../../components/Dialog";

const MOD = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";
const KEYS: [keys: string[], does: string][] = [
  [["A", "B", "C"], "Pick that choice"],
  [["Enter"], "Go to the next open question"],
  [["J", "K"], "Move down or up"],
  [["R"], "Accept the recommendation"],
  [["Y"], "Take the answer that was found, or given before"],
  [["N", "Space"], "Write a note or your own answer"],
  [["Shift Enter"], "Start a new line in a note"],
  [["Esc"], "Leave a note or the search"],
  [["W"], "Ask someone else"],
  [["Backspace"], "Clear the answer"],
  [["Shift B"], "Add a choice, where several can be picked"],
  [["Shift J"], "Pick a choice whose letter is also a key"],
  [["/"], "Search"],
  [[`${MOD} Z`, `${MOD} Shift Z`], "Undo or redo"],
  [[`${MOD} K`], "Find a command, project or question"],
  [["?"], "Show these keys"],
];

export function KeysDialog(): ReactElement {
  return (
    <Dialog title="Keys" description="Single keys never act while you are typing in a field.">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with nothing in it to focus, only this lets the keyboard scroll it */}
      <section className="dialog-body" tabIndex={0} aria-label="Keys">
        <dl className="keys">
          {KEYS.map(([keys, does]) => (
            <Fragment key={does}>
              <dt>{does}</dt>
              <dd>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </Fragment>
          ))}
        </dl>
      </section>
    </Dialog>
  );
}
