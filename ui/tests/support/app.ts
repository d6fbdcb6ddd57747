// The app's real page on the real plugin, which `tests/support/windowless.rs` serves with no window.

import { createInterface } from "node:readline";
import { expect, onTestFinished, vi } from "vitest";
import type { Sandbox } from "./sandbox";

type Callback = (value: unknown) => void;

/** Takes the place of Tauri's bridge, and notes each line sent. Returns what kills the backend. */
function connect(sandbox: Sandbox, words: string[], sent: string[]): () => void {
  const backend = sandbox.start("examples/windowless", words);
  const calls: [ok: Callback, error: Callback][] = [];
  const listeners = new Map<string, Callback>();
  const lines = createInterface(backend.stdout).on("line", (line) => {
    const { id, event, payload, ...result } = JSON.parse(line);
    if (event) listeners.get(event)?.({ payload });
    else if ("ok" in result) calls[id]?.[0](result.ok);
    else calls[id]?.[1](result.error);
  });
  const invoke = (command: string, values: { event?: string; handler?: Callback }) =>
    new Promise((...ends) => {
      if (values.event && values.handler) listeners.set(values.event, values.handler);
      sent.push(
        JSON.stringify({ id: calls.push(ends) - 1, command, arguments: { ...values, handler: 0 } }),
      );
      if (!backend.killed) backend.stdin.write(`${sent.at(-1)}\n`);
    });
  vi.stubGlobal("__TAURI_INTERNALS__", {
    invoke,
    transformCallback: (handler: Callback) => handler,
    metadata: { currentWindow: { label: "main" } },
  });
  return () => {
    lines.removeAllListeners("line");
    backend.kill("SIGKILL");
  };
}

/** Returns what ends the timers and the listeners that are set up from here on. */
function watchPage(): () => void {
  const timers = vi.spyOn(globalThis, "setTimeout");
  const frames = vi.spyOn(globalThis, "requestAnimationFrame");
  const listening = vi.spyOn(window, "addEventListener");
  return () => {
    for (const { value } of timers.mock.results) clearTimeout(value);
    for (const { value } of frames.mock.results) cancelAnimationFrame(value);
    for (const call of listening.mock.calls) window.removeEventListener(...call);
    vi.restoreAllMocks();
  };
}

/** Starts the app with these arguments. Returns what ends it as a crash would. */
export async function launch(sandbox: Sandbox, ...words: string[]): Promise<() => void> {
  const sent: string[] = [];
  const ends = [connect(sandbox, words, sent)];
  const crash = (): void => {
    for (const end of ends.splice(0)) end();
  };
  onTestFinished(crash);
  document.body.innerHTML = '<div id="root"></div>';
  vi.resetModules();
  const forgetPage = watchPage();
  const { page } = await import("../../src/main");
  ends.push(() => page.unmount(), forgetPage);
  // The last thing that the app does as it starts.
  await expect.poll(() => sent.join()).toContain("close-requested");
  await expect.poll(() => document.querySelector("main:not(.loading)")).not.toBeNull();
  return crash;
}
