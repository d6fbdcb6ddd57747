import { Fragment, type ReactElement } from "react";
import { Dialog } from "../components/Dialog";
import { Scrollable } from "../components/Scrollable";
import { MODIFIER } from "../keyboard/keys";
import { useShown, useStore } from "../state/store";

type Row = [keys: string[], does: string];

const EXPLAIN: Row = [[`${MODIFIER} E`], "Have the question explained"];
const KEYS: Row[] = [
  [["b"], "Choice B"],
  [["b - because…"], "Choice B, with a note"],
  [["a, c"], "Both, where several may be picked"],
  [["r"], "The recommendation, or a decision as written"],
  [["y"], "The answer that the card offers"],
  [["q"], "I don't understand"],
  [["z"], "None of these fit"],
  [["x"], "Not applicable"],
  [["Enter"], "Save, and go on"],
  [["→"], "In an empty field: accept the recommendation, and go on"],
  [["Shift Enter"], "Start a new line"],
  [["↓", "↑"], "Move down or up"],
  [["Esc"], "Save and stay, or go back"],
  [[`${MODIFIER} D`], "Ask a colleague"],
  EXPLAIN,
  [[`${MODIFIER} F`], "Search"],
  [[`${MODIFIER} Z`, `${MODIFIER} Shift Z`], "Undo or redo"],
  [[`${MODIFIER} /`], "Show these keys"],
];

export function KeysDialog(): ReactElement {
  const store = useStore();
  const hasAgent = useShown((state) => state.hasAgent);
  const own = KEYS.filter((row) => hasAgent || row !== EXPLAIN);
  return (
    <Dialog
      title="Keys"
      description="All that you type goes into the card's field. Anything but these is your own words."
    >
      <Scrollable className="dialog-body" aria-label="Keys">
        <dl className="keys">
          {[...own, ...(store.app.moreKeys ?? [])].map(([keys, does]) => (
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
