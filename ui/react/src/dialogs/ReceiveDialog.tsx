import { type ReactElement, type ReactNode, useCallback, useId, useState } from "react";
import type { Receipt, Received } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Scrollable } from "../components/Scrollable";
import { useLoaded } from "../components/useLoaded";
import { inWords, nameOf, ownCause, plain, plural } from "../components/words";
import { act } from "../state/actions";
import { currentFile, showDialog, tell, useShown, useStore } from "../state/store";
import { undo } from "../state/undo";
import { Lines } from "./Lines";

function Preview({ receipt }: { receipt: Receipt }): ReactElement {
  const { placed, replaced, conflicts, unmatched, passed, unchanged } = receipt;
  const lines = (list: Received[]) =>
    list.map(({ id, sent_as, title, answer }) => ({
      key: sent_as,
      id,
      title: id === sent_as ? title : `${title} (sent as ${sent_as})`,
      outcome: answer.choices.length > 0 || answer.text ? inWords(answer) : "",
    }));
  return (
    <>
      <Lines title="Will be placed" lines={lines(placed)} />
      <Lines
        title="In place of their earlier answer"
        lines={lines(replaced).map((line) => ({ ...line, outcome: line.outcome || "Withdrawn" }))}
      />
      <Lines title="Answered meanwhile, so you decide afterwards" lines={lines(conflicts)} />
      <Lines title="Reworded or removed, so you decide afterwards" lines={lines(unmatched)} />
      <Lines title="Not theirs to answer, so yours again" lines={lines(passed)} />
      <Lines title="Nothing new" lines={lines(unchanged)} />
    </>
  );
}

type Assigned = [words: string, key: string][];

interface UnplacedProps {
  receipt: Receipt;
  assigned: Assigned;
  assign: (assigned: Assigned) => void;
}

/** What was not understood. It goes nowhere until the person says where. */
function Unplaced({
  receipt: { unplaced, ambiguous, asked },
  assigned,
  assign,
}: UnplacedProps): ReactNode {
  if (unplaced.length === 0) return null;
  return (
    <>
      <h3 className="eyebrow">Left out, unless you say which question it answers</h3>
      <ul className="unplaced">
        {[...new Set(unplaced)].map((words) => {
          const doubt = ambiguous.find(({ text }) => text.includes(words));
          return (
            <li key={words}>
              <div>
                <p dir="auto">
                  {doubt?.id && <span className="id">{nameOf(doubt.id)} </span>}
                  {words}
                </p>
                {doubt && <p className="muted small">Not placed, because {doubt.cause}</p>}
              </div>
              <select
                aria-label={`The question for “${words}”`}
                value={assigned.find(([own]) => own === words)?.[1] ?? ""}
                onChange={({ target }) =>
                  assign([...assigned.filter(([own]) => own !== words), [words, target.value]])
                }
              >
                <option value="">No question</option>
                {asked.map(({ key, id, title }) => (
                  <option key={key} value={key}>
                    {nameOf(id)} {plain(title)}
                  </option>
                ))}
              </select>
            </li>
          );
        })}
      </ul>
    </>
  );
}

/** `given` is a reply that was dropped or pasted. */
export function ReceiveDialog({ given = "" }: { given?: string }): ReactElement {
  const store = useStore();
  const [text, setText] = useState(given);
  const [name, setName] = useState("");
  const [assigned, assign] = useState<Assigned>([]);
  const [textField, nameField] = [useId(), useId()];
  const view = useShown((state) => state.view);
  const [project, file] = [view?.id ?? "", useShown(currentFile)?.path ?? ""];
  const receive = useCallback(
    (dry_run: boolean) =>
      store.commands.receive(project, file, { text, from: name, handoff: null, dry_run, assigned }),
    [store, project, file, text, name, assigned],
  );
  const loaded = useLoaded(
    useCallback(() => receive(true), [receive]),
    view?.revision,
  );
  const preview = text.trim() ? loaded : undefined;
  const receipt = preview?.status === "ok" ? preview.data.result : undefined;
  const news = receipt
    ? receipt.placed.length +
      receipt.replaced.length +
      receipt.conflicts.length +
      receipt.unmatched.length +
      receipt.passed.length
    : 0;
  const takeIn = async (): Promise<void> => {
    const done = await act(store, "Nothing was changed.", () => receive(false));
    if (!done) return;
    showDialog(store, null);
    tell(store, {
      message: `Placed ${plural(done.result.placed.length + done.result.replaced.length, "answer")} from ${done.result.from}.`,
      action: { label: "Undo", run: () => undo(store) },
    });
  };
  return (
    <Dialog
      title="Add a reply"
      description="Their answers get their name. They replace only their own, and you can undo it."
    >
      <Scrollable className="dialog-body form reply" aria-label="Reply">
        <label htmlFor={textField}>What they wrote, or what the page gave them</label>
        <textarea
          id={textField}
          name="reply"
          rows={4}
          dir="auto"
          placeholder="Q3: B - net of tax"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <label htmlFor={nameField}>From</label>
        <input
          id={nameField}
          name="from"
          type="text"
          dir="auto"
          placeholder={receipt?.from}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <div aria-live="polite">
          {preview?.status === "error" && <Banner tone="warn" title={ownCause(preview.error)} />}
          {receipt && <Unplaced receipt={receipt} assigned={assigned} assign={assign} />}
          {receipt && <Preview receipt={receipt} />}
        </div>
      </Scrollable>
      <div className="dialog-foot">
        <Button onClick={() => showDialog(store, null)}>Cancel</Button>
        <Button tone="primary" disabled={news === 0} onClick={() => void takeIn()}>
          Add {plural(news, "answer")}
        </Button>
      </div>
    </Dialog>
  );
}
