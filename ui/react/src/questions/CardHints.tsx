import type { ReactElement } from "react";
import type { Loss } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { inWords } from "../components/words";
import { resolve } from "../recovery/resolve";
import { discard, isGuess, save, type Target } from "../state/edits";
import { currentFile, type State, useShown, useStore } from "../state/store";
import { Offer } from "./Offer";

/** The lost answer or draft that most likely belongs under this question. */
function strayFor(state: State, key: string): Loss | undefined {
  const { unmatched = [], drafts = [] } = currentFile(state)?.recovery ?? {};
  // While the old card is still being typed in, it makes this offer itself.
  const fits = (loss: Loss): boolean =>
    loss.suggestions[0]?.key === key && loss.question.key !== state.active;
  return unmatched.find(fits) ?? drafts.find(fits);
}

function Guess({ target }: { target: Target }): ReactElement | null {
  const store = useStore();
  const { draft } = target.question;
  if (!draft || !isGuess(target.question)) return null;
  const actions = (
    <>
      <Button tone="quiet" onClick={() => discard(store, target)}>
        Discard
      </Button>
      <Button onClick={() => save(store, target, { ...draft })}>Make it the answer</Button>
    </>
  );
  return (
    <Banner tone="neutral" title="Your guess, which no agent sees" actions={actions}>
      <p>{inWords(draft)}</p>
    </Banner>
  );
}

/** What Clarify knows about this question's answer that the person may not. */
export function CardHints({
  target,
  isActive,
}: {
  target: Target;
  isActive: boolean;
}): ReactElement {
  const store = useStore();
  const { file, question } = target;
  const stray = useShown((state) => strayFor(state, question.key));
  const place = ({ question: { key } }: Loss): void =>
    void resolve(store, file, { kind: "place", question: key, target: question.key });
  return (
    <>
      {stray && (
        <Banner
          tone="warn"
          title={`${stray.source === "colleague" ? stray.by : "You"} answered a question like this one, before a rewrite`}
          actions={<Button onClick={() => place(stray)}>Use it here</Button>}
        >
          <p>{inWords(stray.mine)}</p>
        </Banner>
      )}
      <Offer target={target} isActive={isActive} />
      <Guess target={target} />
      {question.non_answer && question.must_answer && question.open && (
        <p className="small" data-tone="warn">
          This one needs an answer. When you send, the agent is asked to explain or reword it.
        </p>
      )}
      {question.defers && (
        <p className="small" data-tone="warn">
          The agent will take this for the answer. If someone else should give it, choose “Ask
          someone else”.
        </p>
      )}
    </>
  );
}
