import type { ReactElement } from "react";
import type { Question, Verdict, VerdictKind } from "../backend";
import { Badge, type Tone } from "../components/Badge";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { Linked } from "../components/IdLink";
import { dismiss } from "../state/actions";
import { useStore } from "../state/store";

const VERDICTS: Record<VerdictKind, [Tone, string]> = {
  clear: ["good", "Clear"],
  needs_refinement: ["accent", "Needs a follow-up"],
  not_answered: ["neutral", "Not answered"],
  vague: ["warn", "Vague"],
  contradictory: ["bad", "Contradictory"],
  unknown: ["neutral", "Unknown verdict"],
};

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactElement {
  const [tone, label] = VERDICTS[verdict.verdict];
  return verdict.current ? <Badge tone={tone}>{label}</Badge> : <Badge>{label}, out of date</Badge>;
}

/** What the evaluating agent made of the answer. */
export function VerdictNote({
  question: { verdict, key, open },
}: {
  question: Question;
}): ReactElement | null {
  const store = useStore();
  if (!verdict || (verdict.verdict === "not_answered" && open && !verdict.reason)) return null;
  const sides = verdict.contradicts.join(" and ");
  const isContradiction = sides !== "" || (verdict.current && verdict.verdict === "contradictory");
  return (
    <div className="verdict">
      {sides && verdict.verdict === "clear" ? (
        <Badge tone="bad">Contradicted</Badge>
      ) : (
        <VerdictBadge verdict={verdict} />
      )}
      <p>
        <Linked text={verdict.reason ?? ""} isProse /> <Linked text={sides && `See ${sides}.`} />
      </p>
      {isContradiction && (
        <Editing>
          <Button onClick={() => dismiss(store, { kind: "contradiction", question: key })}>
            Not a contradiction
          </Button>
        </Editing>
      )}
    </div>
  );
}
