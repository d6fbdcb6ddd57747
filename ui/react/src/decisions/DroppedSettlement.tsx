import type { ReactElement } from "react";
import type { Decision, RemovedDecision, Settlement } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Markdown } from "../components/Markdown";
import { plain } from "../components/words";
import { act, dismiss } from "../state/actions";
import { useStore } from "../state/store";
import { settleWith } from "./cards";

interface Props {
  title: string;
  /** What the backend knows the decision by. */
  name: string;
  words: Settlement;
  putBack: () => unknown;
}

function OfferedBack({ title, name, words, putBack }: Props): ReactElement {
  const store = useStore();
  return (
    <Banner
      tone="warn"
      title={title}
      actions={
        <>
          <Button
            tone="quiet"
            onClick={() => dismiss(store, { kind: "settlement", decision: name })}
          >
            Dismiss
          </Button>
          <Button onClick={() => void putBack()}>Restore</Button>
        </>
      }
    >
      <Markdown text={words.decision ?? ""} />
      <Markdown text={words.implication ?? ""} />
    </Banner>
  );
}

export function DroppedSettlement({
  file,
  decision,
}: {
  file: string;
  decision: Decision;
}): ReactElement | null {
  const store = useStore();
  const { dropped, key, implication } = decision;
  if (!dropped) return null;
  return (
    <OfferedBack
      title="A rewrite undid what you had decided"
      name={key}
      words={dropped.implication === implication ? { ...dropped, implication: null } : dropped}
      putBack={() => settleWith(store, file, decision, dropped)}
    />
  );
}

export function Removed({
  file,
  removed: { topic, settlement },
}: {
  file: string;
  removed: RemovedDecision;
}): ReactElement {
  const store = useStore();
  const putBack = (): unknown =>
    act(store, `${topic.id} was not restored.`, (project) =>
      store.commands.settleDecision(project, file, topic.subject, settlement),
    );
  return (
    <OfferedBack
      title={`A rewrite removed ${topic.id}, “${plain(topic.title)}”, which you had decided`}
      name={topic.subject}
      words={settlement}
      putBack={putBack}
    />
  );
}
