import { type ReactElement, type SubmitEvent, useId } from "react";
import type { Decision } from "../backend";
import { Button } from "../components/Button";
import { TextArea } from "../components/TextArea";
import { object, reopen } from "../state/settling";
import { useStore } from "../state/store";
import { leaveForm, returnToCard } from "./formKeys";

interface Props {
  file: string;
  decision: Decision;
  reason: string;
}

export function ObjectionForm({ file, decision, reason }: Props): ReactElement {
  const store = useStore();
  const id = useId();
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (!reason.trim()) return;
    returnToCard(event.currentTarget);
    void reopen(store, file, decision, reason);
  };
  return (
    <form className="form" onSubmit={submit}>
      <label htmlFor={id}>I disagree, because…</label>
      <TextArea
        id={id}
        name="objection"
        value={reason}
        onKeyDown={leaveForm}
        onChange={(event) => object(store, decision, event.target.value)}
      />
      <div className="actions">
        <Button tone="primary" type="submit" disabled={!reason.trim()}>
          Send back
        </Button>
        <Button tone="quiet" onClick={() => object(store, decision, undefined)}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
