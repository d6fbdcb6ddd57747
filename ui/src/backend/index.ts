// The only place that talks to Rust.

import type { Window as AppWindow } from "@tauri-apps/api/window";
import type { Inbox } from "tauri-plugin-clarify-api";

export type { Outcome, Problem } from "clarify-react/app";
export type * from "tauri-plugin-clarify-api";
export { commands, events } from "tauri-plugin-clarify-api";

/** Its code is not needed for the first screen. */
export async function ownWindow(): Promise<AppWindow> {
  return (await import("@tauri-apps/api/window")).getCurrentWindow();
}

declare global {
  interface Window {
    /** The first rows of a large inbox, as the last run left them. */
    clarifyLastInbox?: Inbox;
  }
}
