// What the screens know of Rust. They reach it only through the client that they are given.

import type { commands, events, Error as Problem } from "tauri-plugin-clarify-api";

export type * from "tauri-plugin-clarify-api";
export { GROUP_TITLES, ID_PATTERN, NON_ANSWERS } from "tauri-plugin-clarify-api";
export type { Problem };

/** The module `tauri-plugin-clarify-api`, or a stand-in for it. */
export interface Client {
  commands: typeof commands;
  events: typeof events;
}

export type Outcome<T> = { status: "ok"; data: T } | { status: "error"; error: Problem };

/** Tauri's own failures, such as a missing permission, come as strings or exceptions. */
export async function settle<T>(command: Promise<Outcome<T>>): Promise<Outcome<T>> {
  const outcome = await command.catch((error: unknown) => ({ status: "thrown", error }) as const);
  if (outcome.status === "ok" || (outcome.status === "error" && outcome.error.code)) return outcome;
  return { status: "error", error: { code: "io", message: String(outcome.error) } };
}
