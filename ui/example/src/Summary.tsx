import { useDecisions, useQuestions } from "clarify-react";
import type { ReactElement } from "react";
import * as client from "tauri-plugin-clarify-api";
import { Button } from "./Button";

/** A screen of the host's own, drawn from the hooks. */
export function Summary({ project }: { project: string }): ReactElement {
  const { questions } = useQuestions(client, project);
  const { decisions } = useDecisions(client, project);
  return (
    <ul className="m-auto grid gap-2" aria-label="What the skill is made from">
      {decisions.map(({ decision }) => (
        <li key={decision.key}>{decision.decision}</li>
      ))}
      {questions
        .filter(({ question }) => question.open)
        .map(({ question, accept }) => (
          <li key={question.key}>
            {question.text} <Button onClick={accept}>Take the advice on {question.id}</Button>
          </li>
        ))}
    </ul>
  );
}
