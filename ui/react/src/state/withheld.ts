// A key may turn out to be the first letter of a word. What it changes is painted at once, and
// reaches the file only when it is known to be meant.

export interface Change {
  make: () => void;
  takeBack: () => void;
}

let collected: Change[] | undefined;

/** The changes that `work` paints. None of them is made yet. */
export function withholding(work: () => void): Change[] {
  const changes: Change[] = [];
  collected = changes;
  try {
    work();
  } finally {
    collected = undefined;
  }
  return changes;
}

/** Makes a change now, unless it is being withheld. */
export function whenMeant(change: Change): void {
  if (collected) collected.push(change);
  else change.make();
}
