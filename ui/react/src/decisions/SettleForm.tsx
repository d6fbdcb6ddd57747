import { type KeyboardEvent, type ReactElement, type SubmitEvent, useId, useState } from "react";
import { type Decision, type Settlement, settle } from "../backend";
import { Button } from "../components/Button";
import { TextArea } from "../components/TextArea";
import { move } from "../cursor/move";
import { afterPaintOnce } from "../state/queue";
import { cardId, put, useStore } from "../state/store";
import { settleWith } from "./cards";

interface Props {
  project: string;
  file: string;
  decision: Decision;
  /** A field that has not been typed in is null, and follows the file. */
  words: Settlement;
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** The person's own wording. It outlasts a change of tab in the store, and a crash in the journal. */
export function SettleForm({ project, file, decision, words }: Props): ReactElement {
  const store = useStore();
  const [field, id] = [useId(), cardId(file, decision.subject)];
  const [original] = useState(decision.decision);
  const keep = (typed: Settlement | null): void => {
    put(store, "forms", id, typed);
    afterPaintOnce(store, `form of ${id}`, () => {
      const latest = store.getState().forms[id] ?? null;
      return settle(store.commands.keepSettlementDraft(project, file, decision.subject, latest));
    });
  };
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    void settleWith(store, file, decision, words);
  };
  const cancel = (): void => {
    keep(null);
    move(store, { to: "again" });
  };
  return (
    <form className="form" onSubmit={submit}>
      {decision.decision !== original && (
        <p data-tone="warn">The agent has changed this meanwhile, to: {decision.decision}</p>
      )}
      <label htmlFor={`${field}-decision`}>Decision</label>
      <TextArea
        id={`${field}-decision`}
        name="decision"
        required
        value={words.decision ?? decision.decision}
        onKeyDown={submitOnEnter}
        onChange={(event) => keep({ ...words, decision: event.target.value })}
      />
      <label htmlFor={`${field}-implication`}>Implication</label>
      <TextArea
        id={`${field}-implication`}
        value={words.implication ?? decision.implication}
        onKeyDown={submitOnEnter}
        onChange={(event) => keep({ ...words, implication: event.target.value })}
      />
      <div className="card-foot">
        <p className="reading">The agent builds on these words.</p>
        <div className="actions">
          <Button tone="quiet" onClick={cancel}>
            Cancel
          </Button>
          <Button tone="primary" type="submit" shortcut="Enter">
            Save
          </Button>
        </div>
      </div>
    </form>
  );
}
