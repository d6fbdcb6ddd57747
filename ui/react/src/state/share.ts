import type { ProjectPatch, ProjectView } from "../backend";

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** `next`, with each part that equals `previous` taken from there, so that React skips it. */
export function share<T>(previous: unknown, next: T): T {
  if (previous === next || !isRecord(previous) || !isRecord(next)) return next;
  const parts: Record<string, unknown> = next;
  const keys = Object.keys(parts);
  let isEqual = keys.length === Object.keys(previous).length;
  for (const key of keys) {
    parts[key] = share(previous[key], parts[key]);
    isEqual &&= parts[key] === previous[key];
  }
  return isEqual ? (previous as T) : next;
}

/** The patch's view, with the sections that it leaves out taken from `base`. */
export function patched(base: ProjectView, { view, unchanged }: ProjectPatch): ProjectView {
  unchanged.forEach((positions, file) => {
    const [from, to] = [base, view].map(({ files }) => files.questions[file]?.document?.sections);
    for (const position of positions) {
      const section = from?.[position];
      if (to && section) to[position] = section;
    }
  });
  return view;
}
