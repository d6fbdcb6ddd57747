// What the person has entered on a card and the file does not show yet. The window paints from here
// at once, and the disk catches up.

import { type AnswerContent, settle } from "../backend";
import { afterPaint, afterPaintOnce } from "../state/queue";
import { put, type State, type Store, tell } from "../state/store";
import type { Card, Entry, Reading, Saved } from "./card";

export const NOTHING: AnswerContent = { choices: [], text: "" };

export function isSame(one: AnswerContent, other: AnswerContent): boolean {
  const hasOthers = other.choices.every((choice) => one.choices.includes(choice));
  return one.text === other.text && one.choices.length === other.choices.length && hasOthers;
}

export function isUnsaved(entry: Entry | undefined): boolean {
  return entry?.status === "typing" || entry?.status === "failed";
}

/** Whether the project on screen has caught up with it. */
export function isShown({ view }: State, { status, revision = 0 }: Entry): boolean {
  return status === "saved" && revision <= (view?.revision ?? 0);
}

/** A saved entry keeps its spelling while the person is on the card, unless the answer changes. */
export function entryOf(state: State, card: Card): Entry | undefined {
  const entry = state.entries[card.id];
  const isOver = entry && isShown(state, entry) && !isSame(card.answer, entry.reading.reply);
  return isOver ? undefined : entry;
}

/** Where a rewrite has given the choices other letters, the text follows its choices. */
export function textOf(card: Card, entry: Entry | undefined): string {
  if (!entry) return card.draft ?? card.text;
  const { text, reading } = entry;
  const holds = text === card.text || isSame(card.read(text).reply, reading.reply);
  return holds ? text : card.spell(reading.reply);
}

function enter(store: Store, card: Card, text: string, reading: Reading): void {
  const { card: first = card, given } = entryOf(store.getState(), card) ?? {};
  put(store, "entries", card.id, { card: first, given, text, reading, status: "typing" });
}

function unchanged({ answer, dropDraft }: Card): Reading {
  const nothing = async (): Saved => ({ status: "ok", data: { revision: 0 } });
  return { reply: answer, says: "", save: dropDraft ?? nothing };
}

/** For each keystroke. It goes to the journal, and to the file only once the person leaves it. */
export function type(store: Store, card: Card, text: string, reading = card.read(text)): void {
  if (store.getState().isReadOnly) return;
  const { card: first = card, given } = entryOf(store.getState(), card) ?? {};
  enter(store, card, text, !given && text === first.text ? unchanged(first) : reading);
  afterPaintOnce(store, card.id, () => {
    const entry = store.getState().entries[card.id];
    return entry?.status === "typing" && card.keepDraft?.(entry.reading.reply);
  });
}

function save(store: Store, entry: Entry): void {
  const { card, given, text, reading } = entry;
  const write = reading.save;
  if (!write) return;
  const saving: Entry = { card, given: reading.reply, text, reading, status: "saving" };
  put(store, "entries", card.id, saving);
  // What is typed from here on needs a draft of its own, after this save.
  store.queued.delete(card.id);
  afterPaint(store, async () => {
    const outcome = await settle(write(given ?? card.answer));
    const { entries, active } = store.getState();
    if (entries[card.id] !== saving) return;
    if (outcome.status === "ok") {
      const { revision } = outcome.data;
      put(store, "entries", card.id, { ...saving, status: "saved", revision });
      return dropShown(store, active);
    }
    const problem = outcome.error;
    put(store, "entries", card.id, { ...entry, status: "failed", problem });
    if (active !== card.key)
      tell(store, { message: `${card.name} was not saved: ${text}`, problem });
  });
}

export function saveTyped(store: Store): void {
  for (const entry of Object.values(store.getState().entries))
    if (entry?.status === "typing") save(store, entry);
}

/** Saves a reading at once, as a click does. */
export function give(
  store: Store,
  card: Card,
  reading: Reading,
  text = card.spell(reading.reply),
): void {
  if (store.getState().isReadOnly) return;
  enter(store, card, text, reading);
  saveTyped(store);
}

/** Saves what the field holds, also where an earlier run left it or a save of it has failed. */
export function saveField(store: Store, card: Card): void {
  const entry = entryOf(store.getState(), card);
  if (entry && isUnsaved(entry)) save(store, entry);
  else if (!entry && card.draft !== undefined) give(store, card, card.read(card.draft));
}

/** Gives up what is not saved. */
export function discard(store: Store, card: Card): void {
  give(store, card, unchanged(card), card.text);
}

/** Forgets the entries that the project on screen has caught up with, but for one card's. */
export function dropShown(store: Store, kept: string | null): void {
  const state = store.getState();
  const others = Object.entries(state.entries).filter(
    ([, entry]) => entry && (entry.card.key === kept || !isShown(state, entry)),
  );
  store.setState({ entries: Object.fromEntries(others) });
}

/** Whether the person has entered something that the project on screen does not show yet. */
export function isSaving(state: State): boolean {
  return Object.values(state.entries).some(
    (entry) => entry?.reading.save && entry.status !== "failed" && !isShown(state, entry),
  );
}
