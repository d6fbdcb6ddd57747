// Of the screens on a page, one at most has the keyboard.

import type { Store } from "../state/store";

let owner: Store | undefined;

export function hasKeys(store: Store): boolean {
  return store.app.isAlone || owner === store;
}

export function takeKeys(store: Store): void {
  owner = store;
}

/** For a click or a focus anywhere on the page. */
export function followPerson(store: Store, { target }: Event): void {
  if (target instanceof Node && store.root?.contains(target)) owner = store;
  else if (owner === store) owner = undefined;
}
