// The keys that were just pressed outside a field. They act at once, and are taken back if they turn
// out to begin a sentence.
import { flushSync } from "react-dom";
import type { Store } from "../state/store";
import { type Change, withholding } from "../state/withheld";
import { PAUSE_MS, type Role, type Stroke, shortcutsIn } from "./prose";

/** After this long without a key, what was pressed stands. */
const SETTLE_MS = 1000;
/** No word begins with this many shortcuts. */
const LONGEST = 12;

export interface Shortcut {
  role: Role;
  run?: () => void;
  /** Moves the keyboard, so it waits for a pause. */
  open?: () => void;
  /** What it opens is not where prose goes. */
  isDialog?: boolean;
}

/** What the keys act on. */
export interface Surface {
  store: Store;
  shortcut: (key: string, isShifted: boolean) => Shortcut | undefined;
  /** Whether there is an active entry. A rewrite can take it away between two keys. */
  canWrite: () => boolean;
  /** Adds prose to the active entry. */
  write: (prose: string) => void;
  focusField: () => void;
}

export interface Key {
  text: string;
  meaning: string;
  isShifted: boolean;
  time: number;
}

interface Step {
  shortcut: Shortcut | undefined;
  changes: Change[];
  before: { active: string | null; several: string | null };
}

// There is one keyboard, so all the screens of a page share this.
let strokes: (Key & Stroke)[] = [];
/** One for each stroke that has acted as a shortcut. */
let steps: Step[] = [];
let written: Change[] = [];
let timers: number[] = [];

export function hasTrail(): boolean {
  return strokes.length > 0;
}

export function isWritingTrail(): boolean {
  return steps.length < strokes.length;
}

function pending(): Shortcut | undefined {
  return isWritingTrail() ? undefined : steps.at(-1)?.shortcut;
}

/** Whether this key, at this time, could belong to the word that the trail may be. */
export function followsAnswer(time: number): boolean {
  const last = strokes.at(-1);
  return last !== undefined && last.role !== "moves" && time - last.time < PAUSE_MS;
}

/** Lets all of it stand. Returns what is still to be opened. */
export function endTrail(): (() => void) | undefined {
  const [changes, open] = [[...steps.flatMap((step) => step.changes), ...written], pending()?.open];
  timers.forEach(clearTimeout);
  [strokes, steps, written, timers] = [[], [], [], []];
  for (const change of changes) change.make();
  return open;
}

function rewindTo(count: number, surface: Surface): void {
  const undone = steps.splice(count);
  const changes = [...undone.flatMap((step) => step.changes), ...written.splice(0)];
  for (const change of changes.reverse()) change.takeBack();
  const before = undone[0]?.before;
  if (before) surface.store.setState(({ reveal }) => ({ ...before, reveal: reveal + 1 }));
}

function act({ meaning, isShifted }: Key, surface: Surface): void {
  const { active, several } = surface.store.getState();
  const shortcut = surface.shortcut(meaning, isShifted);
  const changes = withholding(() => shortcut?.run?.());
  steps.push({ shortcut, changes, before: { active, several } });
}

function openAfterPause(): void {
  const shortcut = pending();
  if (shortcut?.isDialog) endTrail();
  shortcut?.open?.();
}

/** Returns false where the key belongs to a dialog that the trail has opened. */
export function extendTrail(key: Key, surface: Surface, isSpent = false): boolean {
  const role = isSpent ? "moves" : surface.shortcut(key.meaning, key.isShifted)?.role;
  const stroke = { ...key, role, gap: key.time - (strokes.at(-1)?.time ?? 0) };
  if (pending()?.isDialog && shortcutsIn([...strokes, stroke]) === strokes.length) {
    flushSync(openAfterPause);
    return false;
  }
  // A spent key has had its effect, and counts only as a letter.
  strokes.push(isSpent ? { ...stroke, meaning: "" } : stroke);
  const count = shortcutsIn(strokes);
  const prose = strokes.slice(count).reduce((all, { text }) => all + text, "");
  const read = (): void => {
    rewindTo(count, surface);
    for (const each of strokes.slice(steps.length, count)) act(each, surface);
    if (prose) written = withholding(() => surface.write(prose));
  };
  if (prose) {
    flushSync(read);
    surface.focusField();
  } else read();

  timers.forEach(clearTimeout);
  timers = [setTimeout(openAfterPause, PAUSE_MS), setTimeout(endTrail, SETTLE_MS)];
  const hasWord = /\p{L}{2}[^\p{L}']$/u.test(prose) || prose.length > LONGEST;
  if (hasWord || (!prose && role === "moves" && count > LONGEST)) endTrail();
  return true;
}
