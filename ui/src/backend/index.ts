// The only place that talks to Rust.

import type { Window } from "@tauri-apps/api/window";

export type { Outcome, Problem } from "clarify-react/app";
export type * from "tauri-plugin-clarify-api";
export { commands, events } from "tauri-plugin-clarify-api";

/** Its code is not needed for the first screen. */
export async function ownWindow(): Promise<Window> {
  return (await import("@tauri-apps/api/window")).getCurrentWindow();
}
