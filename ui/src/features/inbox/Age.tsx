import { type ReactElement, useSyncExternalStore } from "react";

const MINUTE = 60_000;
const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 24 * 60 * MINUTE],
  ["month", 30 * 24 * 60 * MINUTE],
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
];

const WORDS = new Intl.RelativeTimeFormat("en", { style: "narrow" });

function ago(milliseconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => milliseconds >= length) ?? [];
  return unit && length ? WORDS.format(-Math.floor(milliseconds / length), unit) : "just now";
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
