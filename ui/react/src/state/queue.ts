import type { State, Store } from "./store";

const PAINT_MS = 16;
export const FIRST_PAINT_MS = 250;

/** Runs changes one after another, so that they reach the file in the order they were made. */
export function inTurn<T>(store: Store, work: () => Promise<T>): Promise<T> {
  const result = store.queue.then(work);
  store.queue = result.catch(() => undefined);
  return result;
}

/** Resolves once the next frame is shown, or after `longest`, since a hidden window has none. */
export function painted(longest: number): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve, PAINT_MS));
    setTimeout(resolve, longest);
  });
}

/** On a small machine a change competes with the frame that shows it. */
export function afterPaint(store: Store, work: () => unknown): void {
  const frame = painted(4 * PAINT_MS);
  void inTurn(store, () => frame.then(work));
}

/** The same, unless work with this id is still waiting for its turn. */
export function afterPaintOnce(store: Store, id: string, work: () => unknown): void {
  if (store.queued.has(id)) return;
  store.queued.add(id);
  afterPaint(store, () => {
    store.queued.delete(id);
    return work();
  });
}

/** Resolves as soon as the state is as wanted. */
export function until(store: Store, isWanted: (state: State) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (!isWanted(store.getState())) return;
      stop();
      resolve();
    };
    const stop = store.subscribe(look);
    look();
  });
}

/** Runs `work` once this has not been called with the same id for so long. */
export function afterRest(store: Store, id: string, delay: number, work: () => unknown): void {
  clearTimeout(store.timers.get(id));
  store.timers.set(id, setTimeout(work, delay));
}
