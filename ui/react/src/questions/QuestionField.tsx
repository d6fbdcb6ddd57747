import { type ReactElement, useState } from "react";
import { NON_ANSWERS } from "../backend";
import type { Card, Reading } from "../cards/card";
import { give, NOTHING } from "../cards/entries";
import { Field } from "../cards/Field";
import { Button } from "../components/Button";
import { Menu, type MenuItem } from "../components/Menu";
import { MODIFIER } from "../keyboard/keys";
import { act } from "../state/actions";
import { explain } from "../state/explanations";
import { showDialog, useShown, useStore } from "../state/store";
import { declining, NON_ANSWER_LETTERS, nonAnswersOf, replying, type Target } from "./answers";

export function QuestionField({ target, card }: { target: Target; card: Card }): ReactElement {
  const store = useStore();
  const { project, file, question } = target;
  const { choices, multiple, answer, consolidated_from } = question;
  const hasAgent = useShown((state) => state.hasAgent);
  const [showsSources, setShowsSources] = useState(false);
  const giving = (label: string, reading: Reading, letter?: string): MenuItem => ({
    label,
    run: () => give(store, card, reading),
    shortcut: choices.some((choice) => choice.letter === letter) ? undefined : letter,
  });
  const items = [
    card.recommended !== undefined &&
      card.text !== "" &&
      giving("Accept recommendation", card.recommended, "R"),
    ...nonAnswersOf(question).map((why) =>
      giving(NON_ANSWERS[why].slice(0, -1), declining(store, target, why), NON_ANSWER_LETTERS[why]),
    ),
    hasAgent && {
      label: "Explain it",
      run: () => explain(store, target),
      shortcut: `${MODIFIER} E`,
    },
    consolidated_from.length > 0 && {
      label: "Where it comes from",
      run: () => setShowsSources(!showsSources),
    },
    answer !== null && giving("Remove the answer", replying(store, target, NOTHING)),
  ];
  const stopWaiting = (): unknown =>
    act(store, "That could not be noted.", () =>
      store.commands.waitOn(project, file, question.key, null),
    );
  const isWaiting = question.waiting_on !== null;
  const example = choices.slice(0, multiple ? 2 : 1).map(({ letter }) => letter.toLowerCase());
  const letters = example.join(", ");
  return (
    <>
      <Field
        card={card}
        label={`Your answer to ${card.name}`}
        placeholder={
          choices.length > 0
            ? `Type “${letters}”, “${letters} - your note”, or your own words`
            : "Your answer"
        }
        accepts={answer?.source === "autofilled" ? "Confirm" : "Accept recommendation"}
      >
        <Button
          tone="quiet"
          onClick={isWaiting ? stopWaiting : () => showDialog(store, { name: "ask" })}
        >
          {isWaiting ? "Stop waiting" : "Ask a colleague"}
        </Button>
        <Menu items={items} />
      </Field>
      {showsSources && <p className="muted small">Merged from {consolidated_from.join(", ")}</p>}
    </>
  );
}
