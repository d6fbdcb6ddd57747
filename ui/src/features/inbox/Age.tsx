import type { ReactElement } from "react";
import { create } from "zustand";

const MINUTE = 60_000;
const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 24 * 60 * MINUTE],
  ["month", 30 * 24 * 60 * MINUTE],
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
];

const useNow = create<number>((set) => {
  setInterval(() => set(Date.now(), true), MINUTE);
  return Date.now();
});

let words: Intl.RelativeTimeFormat | undefined;

function ago(milliseconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => milliseconds >= length) ?? [];
  words ??= new Intl.RelativeTimeFormat("en", { style: "narrow" });
  return unit && length ? words.format(-Math.floor(milliseconds / length), unit) : "just now";
}

export function Age({ since }: { since: string | null }): ReactElement {
  const age = useNow((now) => since && ago(now - Date.parse(since)));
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
