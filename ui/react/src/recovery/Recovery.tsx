import type { ReactElement } from "react";
import type { FileView, Loss, Resolution } from "../backend";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { plural } from "../components/words";
import { useStore } from "../state/store";
import { Conflict, Disputed, Dropped, Offered, Unmatched } from "./Losses";
import { resolve } from "./resolve";

const SHOWN = 50;

type ForAll = [label: string, resolution: Resolution];

const KEEP_THE_FILES: ForAll = ["Keep all the new ones", { kind: "keep_file", question: null }];

interface GroupProps {
  file: FileView;
  losses: Loss[];
  title: string;
  item: typeof Dropped;
  forAll?: ForAll[];
}

function Group({ file, losses, title, item: Item, forAll }: GroupProps): ReactElement | null {
  const store = useStore();
  if (losses.length === 0) return null;
  return (
    <div className="card losses" data-alert={title} data-tone="bad">
      <div className="card-head">
        <h2>{title}</h2>
        <Editing>
          {losses.length > 1 &&
            forAll?.map(([label, resolution]) => (
              <Button key={label} onClick={() => void resolve(store, file.path, resolution)}>
                {label}
              </Button>
            ))}
        </Editing>
      </div>
      <ul>
        {losses.slice(0, SHOWN).map((loss) => (
          <Item key={loss.question.key} file={file} loss={loss} />
        ))}
        {losses.length > SHOWN && <li className="muted">and {losses.length - SHOWN} more</li>}
      </ul>
    </div>
  );
}

/** The answers on record that the file does not hold, until each is put back or given up. */
export function Recovery({ file }: { file: FileView }): ReactElement | null {
  const { dropped, unmatched, drafts, disputes } = file.recovery;
  const offers = file.recovery.conflicts.filter((loss) => loss.is_offer);
  const conflicts = file.recovery.conflicts.filter((loss) => !loss.is_offer);
  const others = dropped.length + conflicts.length + offers.length + drafts.length;
  if (others + unmatched.length + disputes.length === 0) return null;
  return (
    <section className="recovery stack" aria-label="Answers that need attention">
      {disputes.length > 0 && (
        <div className="card losses" data-alert="People sent different answers" data-tone="bad">
          <div className="card-head">
            <h2>People sent different answers to {plural(disputes.length, "question")}</h2>
          </div>
          <ul>
            {disputes.slice(0, SHOWN).map((dispute) => (
              <Disputed key={dispute.question.key} file={file} dispute={dispute} />
            ))}
          </ul>
        </div>
      )}
      <Group
        file={file}
        losses={dropped}
        item={Dropped}
        title={`A rewrite left out ${plural(dropped.length, "answer")}`}
        forAll={[["Restore all", { kind: "restore" }]]}
      />
      <Group
        file={file}
        losses={conflicts}
        item={Conflict}
        title={`A change from outside disagrees with ${file.is_shared ? plural(conflicts.length, "answer") : `${conflicts.length} of your answers`}`}
        forAll={
          offers.length > 0
            ? []
            : [
                [
                  file.is_shared ? "Keep all on record" : "Keep all mine",
                  { kind: "keep_mine", question: null },
                ],
                ...(dropped.some((loss) => loss.theirs) ? [] : [KEEP_THE_FILES]),
              ]
        }
      />
      <Group
        file={file}
        losses={offers}
        item={Offered}
        title={`A colleague's reply differs on ${plural(offers.length, "answer")}`}
      />
      <Group
        file={file}
        losses={unmatched}
        item={Unmatched}
        title={`The question was changed or removed for ${plural(unmatched.length, "answer")}`}
        forAll={others === 0 ? [["Dismiss all", { kind: "dismiss", question: null }]] : []}
      />
      <Group
        file={file}
        losses={drafts}
        item={Unmatched}
        title="You were still typing when the question changed"
      />
    </section>
  );
}
