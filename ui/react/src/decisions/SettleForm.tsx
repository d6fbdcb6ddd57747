import { type ReactElement, type SubmitEvent, useId, useState } from "react";
import type { Decision, Settlement } from "../backend";
import { Button } from "../components/Button";
import { TextArea } from "../components/TextArea";
import { settleWith, typeInForm } from "../state/settling";
import { useStore } from "../state/store";
import { leaveForm, returnToCard } from "./formKeys";

interface Props {
  file: string;
  decision: Decision;
  words: Settlement;
}

export function SettleForm({ file, decision, words }: Props): ReactElement {
  const store = useStore();
  const id = useId();
  const [original] = useState(decision.decision);
  const type = (changes: Partial<Settlement>): void =>
    typeInForm(store, file, decision, { ...words, ...changes });
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    returnToCard(event.currentTarget);
    void settleWith(store, file, decision, words);
  };
  const [text, implication] = [
    words.decision ?? decision.decision,
    words.implication ?? decision.implication,
  ];
  const isAsWritten = text === decision.decision && implication === decision.implication;
  return (
    <form className="form" onSubmit={submit}>
      {decision.decision !== original && (
        <p data-tone="warn">The agent has changed this meanwhile, to: {decision.decision}</p>
      )}
      <label htmlFor={`${id}-decision`}>Decision</label>
      <TextArea
        id={`${id}-decision`}
        name="decision"
        onKeyDown={leaveForm}
        required
        value={text}
        onChange={(event) => type({ decision: event.target.value })}
      />
      <label htmlFor={`${id}-implication`}>Implication</label>
      <TextArea
        id={`${id}-implication`}
        name="implication"
        onKeyDown={leaveForm}
        value={implication}
        onChange={(event) => type({ implication: event.target.value })}
      />
      <div className="actions">
        <Button tone={isAsWritten ? "plain" : "primary"} type="submit">
          {isAsWritten ? "Settle as written" : "Save and settle"}
        </Button>
        <Button tone="quiet" onClick={() => typeInForm(store, file, decision, null)}>
          Cancel
        </Button>
        {isAsWritten && decision.status === "needs-review" && (
          <span className="muted small">
            The agent builds on these words. Do they say what you have decided?
          </span>
        )}
      </div>
    </form>
  );
}
