// What Clarify knows about a question's answer that the person may not.

import type { ReactElement, ReactNode } from "react";
import type { AnswerContent, EarlierAnswer, Loss, Question } from "../backend";
import type { Card, Entry } from "../cards/card";
import { give, isSame, isUnsaved, NOTHING } from "../cards/entries";
import type { Tone } from "../components/Badge";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { dayOf, inWords, nameOf } from "../components/words";
import { move } from "../cursor/move";
import { resolve } from "../recovery/resolve";
import { act } from "../state/actions";
import { currentFile, put, type State, useShown, useStore } from "../state/store";
import {
  answerOf,
  dropDraft,
  guessOf,
  leftBehind,
  offerOf,
  replying,
  type Target,
} from "./answers";

interface Props {
  target: Target;
  card: Card;
  entry: Entry | undefined;
}

/** The lost answer or draft that most likely belongs under this question. */
function strayFor(state: State, key: string): Loss | undefined {
  const { unmatched = [], drafts = [] } = currentFile(state)?.recovery ?? {};
  // While the old card is still being typed in, it makes this offer itself.
  const fits = (loss: Loss): boolean =>
    loss.suggestions[0]?.key === key && loss.question.key !== state.active;
  return unmatched.find(fits) ?? drafts.find(fits);
}

function lookOf(question: Question): [tone: Tone, title: string, button: string] {
  const earlier = question.earlier_answer;
  if (question.unconfirmed && question.open)
    return ["warn", "This was reworded after it was answered. Does the answer still hold?", "Yes"];
  if (question.unconfirmed)
    return ["warn", "This was answered outside Clarify. Is it your answer?", "Yes"];
  if (question.possible_answer || !earlier)
    return ["warn", "This text stands here. Is it your answer?", "Yes"];
  return ["accent", whoAnswered(earlier), "Use it again"];
}

function whoAnswered({ by, time, file, id }: EarlierAnswer): string {
  const who = by ? `${by} answered this` : "This was answered";
  const isRequest = /[0-9a-f]{10}-[0-9a-f]{12}/.test(file);
  const where = isRequest
    ? "an earlier request"
    : `${file.split(/[/\\]/).slice(-3).join("/")} (${nameOf(id)})`;
  return `${who} ${dayOf(time) ? `on ${dayOf(time)}` : "before"}, in ${where}`;
}

/** What the answer on the card goes against: one that was sent from here, or one from elsewhere. */
function Reversal({ question, reply }: { question: Question; reply: AnswerContent }): ReactNode {
  const precedent = useShown((state) => state.precedents[question.key]);
  const sent = question.sent ? { answer: answerOf(question) } : question.replaces.at(-1);
  const isDifferent = (other: AnswerContent): boolean =>
    !isSame(other, NOTHING) && !isSame(other, reply);
  if (sent && isDifferent(sent.answer))
    return (
      <Banner
        tone="warn"
        title="This changes what you sent. The agent is told so when you send again"
      >
        <p className="quoted">It was: {inWords(sent.answer)}</p>
      </Banner>
    );
  if (!precedent || question.sent || isSame(reply, NOTHING) || !isDifferent(precedent.answer))
    return null;
  return (
    <Banner tone="warn" title="This differs from an earlier decision">
      <p className="quoted">
        {whoAnswered(precedent)}: {inWords(precedent.answer)}
      </p>
    </Banner>
  );
}

interface OfferProps {
  look: [tone: Tone, title: string, button: string];
  words: string;
  shortcut?: string;
  take: () => unknown;
  discard?: () => unknown;
}

/** Words that Clarify will not take by itself, and that one click makes the person's own. */
function Offer({ look: [tone, title, label], words, ...does }: OfferProps): ReactElement {
  const actions = (
    <>
      {does.discard && (
        <Button tone="quiet" onClick={does.discard}>
          Discard
        </Button>
      )}
      <Button shortcut={does.shortcut} onClick={does.take}>
        {label}
      </Button>
    </>
  );
  return (
    <Banner tone={tone} title={title} actions={actions}>
      {words && <p className="quoted">{words}</p>}
    </Banner>
  );
}

export function CardHints({ target, card, entry }: Props): ReactElement {
  const store = useStore();
  const { file, question } = target;
  const stray = useShown((state) => strayFor(state, question.key));
  const isActive = useShown((state) => state.active === question.key);
  const kept = useShown((state) => state.notes[card.id]);
  const precedent = useShown((state) => state.precedents[question.key]);
  const reply = entry?.reading.reply ?? card.answer;
  const note = (entry && isUnsaved(entry) && leftBehind(question, card.answer, reply)) || kept;
  const [offer, guess] = [offerOf(question), entry ? null : guessOf(question)];
  const take = (answer: AnswerContent): void => give(store, card, replying(store, target, answer));
  const place = ({ question: { key } }: Loss): unknown =>
    resolve(store, file, { kind: "place", question: key, target: question.key });
  const who = stray?.source === "colleague" ? stray.by : "You";
  return (
    <>
      {note && !reply.text.includes(note) && (
        <Offer
          look={["neutral", "Your earlier words are not part of this answer", "Keep them"]}
          words={note}
          take={() => take({ ...reply, text: `${reply.text} ${note}`.trim() })}
          discard={() => put(store, "notes", card.id, undefined)}
        />
      )}
      {stray && (
        <Offer
          look={[
            "warn",
            `${who} answered a question like this one, before a rewrite`,
            "Use it here",
          ]}
          words={inWords(stray.mine)}
          take={() => place(stray)}
        />
      )}
      {offer && !(stray && question.unconfirmed) && (
        <Offer
          look={lookOf(question)}
          words={question.unconfirmed ? "" : inWords(offer)}
          shortcut={
            isActive && !question.choices.some(({ letter }) => letter === "Y") ? "Y" : undefined
          }
          take={() => take(offer)}
        />
      )}
      {precedent && !offer && !stray && question.open && isSame(reply, NOTHING) && (
        <Offer
          look={["accent", whoAnswered(precedent), "Use it again"]}
          words={inWords(precedent.answer)}
          take={() => take(precedent.answer)}
        />
      )}
      <Reversal question={question} reply={reply} />
      {guess && (
        <Offer
          look={["neutral", "Your guess, which no agent sees", "Make it the answer"]}
          words={inWords(guess)}
          take={() => take(guess)}
          discard={() => act(store, "It was not discarded.", () => dropDraft(store, target))}
        />
      )}
      {question.non_answer && question.must_answer && question.open && (
        <p className="small" data-tone="warn">
          This one needs an answer. When you send, the agent is asked to explain or reword it.
        </p>
      )}
      {question.defers && (
        <p className="small" data-tone="warn">
          The agent will take this for the answer. If someone else should give it, ask a colleague.
        </p>
      )}
    </>
  );
}

/** On a question that a rewrite took away while the person was typing. */
export function Reworded({ target: { file, question } }: { target: Target }): ReactNode {
  const store = useStore();
  const successor = useShown(
    (state) =>
      currentFile(state)?.recovery.drafts.find((loss) => loss.question.key === question.key)
        ?.suggestions[0],
  );
  const place = async (key: string): Promise<void> => {
    await resolve(store, file, { kind: "place", question: question.key, target: key });
    move(store, { to: "card", key });
  };
  const button = successor && (
    <Button title={successor.title} onClick={() => void place(successor.key)}>
      Use it for the new {nameOf(successor.id)}
    </Button>
  );
  return (
    <Banner tone="warn" title="The agent changed this question" actions={button}>
      <p>Your text is kept, so you can put it under another.</p>
    </Banner>
  );
}
