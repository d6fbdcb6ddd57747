import type { ReactElement } from "react";
import type { Question, VerdictKind } from "../backend";
import { Badge, type Tone } from "../components/Badge";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { Linked } from "../components/IdLink";
import { dismiss } from "../state/actions";
import { useStore } from "../state/store";

const OBJECTIONS: Partial<Record<VerdictKind, [Tone, string]>> = {
  needs_refinement: ["accent", "Needs a follow-up"],
  vague: ["warn", "Vague"],
  contradictory: ["bad", "Contradictory"],
};

/** What a review holds against the answer as it is now. */
export function VerdictNote({
  question: { verdict, key, needs_attention },
}: {
  question: Question;
}): ReactElement | null {
  const store = useStore();
  if (!verdict) return null;
  const sides = verdict.contradicts.join(" and ");
  const kind = sides ? "contradictory" : verdict.current ? verdict.verdict : "clear";
  const [tone, label] = OBJECTIONS[kind] ?? [];
  if (!label && !(needs_attention && kind !== "clear" && verdict.reason)) return null;
  return (
    <div className="verdict">
      {label && <Badge tone={tone}>{label}</Badge>}
      <p>
        <Linked text={verdict.reason ?? ""} isProse /> <Linked text={sides && `See ${sides}.`} />
      </p>
      {kind === "contradictory" && (
        <Editing>
          <Button onClick={() => dismiss(store, { kind: "contradiction", question: key })}>
            Not a contradiction
          </Button>
        </Editing>
      )}
    </div>
  );
}
