// A card, and what the person has entered on it.

import type { AnswerContent, Outcome, Problem } from "../backend";

export type Saved = Promise<Outcome<{ revision: number }>>;

/** What a text means on a card. The person is shown this, and this is what is saved. */
export interface Reading {
  reply: AnswerContent;
  says: string;
  /** Absent where the text means nothing. `before` is what the person began from. */
  save?: (before: AnswerContent) => Saved;
  /** Saving it leads to a card of its own choosing. */
  leadsOn?: boolean;
}

/** A question, a decision or a contradiction, as far as its field is concerned. */
export interface Card {
  id: string;
  /** What the cursor knows it by. */
  key: string;
  name: string;
  /** What the file holds, and the same as the field's text. */
  answer: AnswerContent;
  text: string;
  /** What an earlier run left unsaved. */
  draft?: string;
  /** What → takes. */
  recommended?: Reading;
  read: (text: string) => Reading;
  /** The text that is read as this. */
  spell: (reply: AnswerContent) => string;
  /** Puts what is being typed out of a crash's reach, and takes that back. */
  keepDraft?: (reply: AnswerContent) => Promise<unknown>;
  dropDraft?: () => Saved;
}

export interface Entry {
  /** As it was at the first key. */
  card: Card;
  /** What was last saved from this entry. */
  given?: AnswerContent;
  text: string;
  reading: Reading;
  status: "typing" | "saving" | "saved" | "failed";
  /** The first revision of the project that shows it. */
  revision?: number;
  problem?: Problem;
}
