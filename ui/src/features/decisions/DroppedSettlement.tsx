import type { ReactElement } from "react";
import type { Decision } from "../../backend";
import { Banner } from "../../components/Banner";
import { Button } from "../../components/Button";
import { Markdown } from "../../components/Markdown";
import { dismiss } from "../../state/actions";
import { settleWith } from "../../state/settling";

export function DroppedSettlement({
  file,
  decision,
}: {
  file: string;
  decision: Decision;
}): ReactElement | null {
  const { dropped, key, implication } = decision;
  if (!dropped) return null;
  return (
    <Banner
      tone="warn"
      title="A rewrite undid what you had decided"
      actions={
        <>
          <Button tone="quiet" onClick={() => dismiss({ kind: "settlement", decision: key })}>
            Dismiss
          </Button>
          <Button onClick={() => void settleWith(file, decision, dropped)}>Put back</Button>
        </>
      }
    >
      <Markdown text={dropped.decision ?? ""} />
      {dropped.implication !== implication && <Markdown text={dropped.implication ?? ""} />}
    </Banner>
  );
}
