import { Fragment, type ReactElement } from "react";
import { Dialog } from "../components/Dialog";
import { Scrollable } from "../components/Scrollable";
import { modifierName } from "../keyboard/keys";
import { useStore } from "../state/store";

const MOD = modifierName();
const KEYS: [keys: string[], does: string][] = [
  [["A", "B", "C"], "Pick that choice"],
  [["Enter"], "Go to the next open question, and on after the last"],
  [["J", "K", "↓", "↑"], "Move down or up"],
  [["R"], "Accept the recommendation, or a decision as written"],
  [["Y"], "Take the answer that was found, or given before"],
  [["N", "Space"], "Write a note or your own answer"],
  [[`${MOD} Enter`], "Finish a note, and go on"],
  [["Esc"], "Leave a note or a search, or go back"],
  [["W"], "Ask someone else"],
  [[`${MOD} E`], "Have the question explained"],
  [["Q"], "I don't understand"],
  [["Z"], "None of these fit"],
  [["X"], "Not applicable. On a decision: I disagree"],
  [["Backspace"], "Clear the answer"],
  [["Shift B"], "Add a choice, where several can be picked"],
  [["Shift J"], "Pick a choice whose letter is also a key"],
  [["/"], "Search"],
  [[`${MOD} Z`, `${MOD} Shift Z`], "Undo or redo"],
  [["?"], "Show these keys"],
];

export function KeysDialog(): ReactElement {
  const store = useStore();
  return (
    <Dialog
      title="Keys"
      description="Or just start writing: a sentence goes to the note, and its letters pick nothing."
    >
      <Scrollable className="dialog-body" aria-label="Keys">
        <dl className="keys">
          {[...KEYS, ...(store.app.moreKeys ?? [])].map(([keys, does]) => (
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
      </Scrollable>
    </Dialog>
  );
}
