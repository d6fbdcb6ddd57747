// The order in which projects come.

import type { Inbox, ProjectSummary } from "../backend";

export function newestFirst<T extends { since: string | null }>(items: T[]): T[] {
  // The times are all written alike, so their texts sort.
  return items.toSorted(({ since: a }, { since: b }) =>
    a === b ? 0 : (a ?? "") < (b ?? "") ? 1 : -1,
  );
}

/** The agents that are stalled come first, and of those the one that has waited longest. */
export function inInboxOrder(projects: ProjectSummary[]): ProjectSummary[] {
  const all = newestFirst(projects);
  const stalled = all.filter(({ group }) => group === "stalled").reverse();
  return [...stalled, ...all.filter(({ group }) => group !== "stalled")];
}

export function isSampleIn(inbox: Inbox | null, project: string): boolean {
  return inbox?.projects.find(({ id }) => id === project)?.is_sample ?? false;
}

/** Samples lead to samples, and real work to real work. */
export function nextProject(inbox: Inbox | null, shown: string): ProjectSummary | undefined {
  const isSample = isSampleIn(inbox, shown);
  return inInboxOrder(inbox?.projects ?? []).find(
    ({ id, turn, is_sample }) => turn === "yours" && id !== shown && is_sample === isSample,
  );
}
