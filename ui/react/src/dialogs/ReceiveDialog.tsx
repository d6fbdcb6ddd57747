import { type ReactElement, useCallback, useId, useState } from "react";
import type { Receipt, Received } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Scrollable } from "../components/Scrollable";
import { useLoaded } from "../components/useLoaded";
import { inWords, ownCause, plural } from "../components/words";
import { act } from "../state/actions";
import { currentFile, showDialog, tell, useShown, useStore } from "../state/store";
import { undo } from "../state/undo";
import { Lines } from "./Lines";

function Preview({ receipt }: { receipt: Receipt }): ReactElement {
  const { placed, conflicts, unmatched, passed, unchanged, ambiguous, ignored } = receipt;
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
      <Lines title="Answered meanwhile, so you decide afterwards" lines={lines(conflicts)} />
      <Lines title="Reworded or removed, so you decide afterwards" lines={lines(unmatched)} />
      <Lines title="Not theirs to answer, so yours again" lines={lines(passed)} />
      <Lines
        title="Ambiguous, so left out. Correct the text above, or ask them"
        lines={ambiguous.map(({ line, id, text, cause }) => ({
          key: `${line} ${id}`,
          id,
          title: text,
          outcome: `Because ${cause}`,
        }))}
      />
      <Lines title="Nothing new" lines={lines(unchanged)} />
      {ignored.length > 0 && (
        <p className="muted small passed-over">Passed over: {ignored.join(" · ")}</p>
      )}
    </>
  );
}

/** `given` is a reply that was dropped or pasted. */
export function ReceiveDialog({ given = "" }: { given?: string }): ReactElement {
  const store = useStore();
  const [text, setText] = useState(given);
  const [name, setName] = useState("");
  const [textField, nameField] = [useId(), useId()];
  const view = useShown((state) => state.view);
  const [project, file] = [view?.id ?? "", useShown(currentFile)?.path ?? ""];
  const receive = useCallback(
    (dry_run: boolean) =>
      store.commands.receive(project, file, { text, from: name, handoff: null, dry_run }),
    [store, project, file, text, name],
  );
  const loaded = useLoaded(
    useCallback(() => receive(true), [receive]),
    view?.revision,
  );
  const preview = text.trim() ? loaded : undefined;
  const receipt = preview?.status === "ok" ? preview.data.result : undefined;
  const news = receipt
    ? receipt.placed.length +
      receipt.conflicts.length +
      receipt.unmatched.length +
      receipt.passed.length
    : 0;
  const takeIn = async (): Promise<void> => {
    const done = await act(store, "Nothing was changed.", () => receive(false));
    if (!done) return;
    showDialog(store, null);
    tell(store, {
      message: `Placed ${plural(done.result.placed.length, "answer")} from ${done.result.from}.`,
      action: { label: "Undo", run: () => undo(store) },
    });
  };
  return (
    <Dialog
      title="Add a reply"
      description="Their answers get their name. None replaces an answer, and you can undo it."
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
