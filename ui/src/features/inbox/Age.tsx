import { type ReactElement, useSyncExternalStore } from "react";

const MINUTE = 60_000;
// Spelled out here, since the first use of `Intl` would add 14 ms to every start.
const UNITS: [string, number][] = [
  ["y", 365 * 24 * 60 * MINUTE],
  ["mo", 30 * 24 * 60 * MINUTE],
  ["d", 24 * 60 * MINUTE],
  ["h", 60 * MINUTE],
  ["m", MINUTE],
];

function ago(milliseconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => milliseconds >= length) ?? [];
  return length ? `${Math.floor(milliseconds / length)}${unit} ago` : "just now";
}

function eachMinute(look: () => void): () => void {
  const timer = setInterval(look, MINUTE);
  return () => clearInterval(timer);
}

export function Age({ since }: { since: string | null }): ReactElement {
  const age = useSyncExternalStore(eachMinute, () => since && ago(Date.now() - Date.parse(since)));
  return (
    <time
      className="age"
      dateTime={since ?? undefined}
      title={since ? new Date(since).toDateString() : undefined}
    >
      {age}
    </time>
  );
}
