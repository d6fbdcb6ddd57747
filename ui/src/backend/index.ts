// The only place that talks to Rust.
import type { Window } from "@tauri-apps/api/window";
import type { Error as Problem } from "tauri-plugin-clarify-api";

export type * from "tauri-plugin-clarify-api";
export { commands, events, ID_PATTERN, NON_ANSWERS } from "tauri-plugin-clarify-api";
export type { Problem };

export type Outcome<T> = { status: "ok"; data: T } | { status: "error"; error: Problem };

/** Tauri's own failures, such as a missing permission, come as strings or exceptions. */
export async function settle<T>(command: Promise<Outcome<T>>): Promise<Outcome<T>> {
  const outcome = await command.catch((error: unknown) => ({ status: "thrown", error }) as const);
  if (outcome.status === "ok" || (outcome.status === "error" && outcome.error.code)) return outcome;
  return { status: "error", error: { code: "io", message: String(outcome.error) } };
}

/** Its code is not needed for the first screen. */
export async function ownWindow(): Promise<Window> {
  return (await import("@tauri-apps/api/window")).getCurrentWindow();
}
