import { type ReactElement, type SubmitEvent, useId, useState } from "react";
import { commands, type Decision } from "../../backend";
import { Button } from "../../components/Button";
import { TextArea } from "../../components/TextArea";
import { act } from "../../state/actions";

interface Props {
  file: string;
  decision: Decision;
  onDone: () => void;
}

export function SettleForm({ file, decision, onDone }: Props): ReactElement {
  const id = useId();
  const [original] = useState(decision);
  const [text, setText] = useState(decision.decision);
  const [implication, setImplication] = useState(decision.implication);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const settlement = { decision: text, implication };
    if (
      await act(`${decision.id} was not saved.`, (project) =>
        commands.settleDecision(project, file, decision.key, settlement),
      )
    )
      onDone();
  };
  return (
    <form className="form" onSubmit={(event) => void submit(event)}>
      {decision.decision !== original.decision && (
        <p data-tone="warn">The agent has changed this meanwhile, to: {decision.decision}</p>
      )}
      <label htmlFor={`${id}-decision`}>Decision</label>
      <TextArea
        id={`${id}-decision`}
        name="decision"
        autoFocus
        required
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <label htmlFor={`${id}-implication`}>Implication</label>
      <TextArea
        id={`${id}-implication`}
        name="implication"
        value={implication}
        onChange={(event) => setImplication(event.target.value)}
      />
      <div className="actions">
        <Button tone="primary" type="submit">
          Save and settle
        </Button>
        <Button tone="quiet" onClick={onDone}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
