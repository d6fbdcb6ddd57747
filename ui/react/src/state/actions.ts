import { type Dismissal, type Outcome, settle } from "../backend";
import { saveTyped } from "../cards/entries";
import { inTurn } from "./queue";
import { currentFile, type Store, tell } from "./store";

/** A command's result. If it fails, the person is told, starting with `failure`. */
export async function attempt<T>(
  store: Store,
  failure: string,
  command: Promise<Outcome<T>>,
): Promise<T | undefined> {
  const outcome = await settle(command);
  if (outcome.status === "ok") return outcome.data;
  tell(store, { message: failure, problem: outcome.error });
  return undefined;
}

/** Runs a command on the project and file that are on screen, after what was typed is saved. */
export function act<T>(
  store: Store,
  failure: string,
  command: (project: string, file: string) => Promise<Outcome<T>>,
): Promise<T | undefined> {
  const state = store.getState();
  if (state.isReadOnly) return Promise.resolve(undefined);
  const [project, file] = [state.view?.id ?? "", currentFile(state)?.path ?? ""];
  saveTyped(store);
  return inTurn(store, () => attempt(store, failure, command(project, file)));
}

export function dismiss(store: Store, dismissal: Dismissal): void {
  void act(store, "That could not be dismissed.", (project) =>
    store.commands.dismiss(project, dismissal),
  );
}

export function addAnswerLines(store: Store, path: string): void {
  void act(store, "The file was not changed.", (project) =>
    store.commands.addAnswerLines(project, path),
  );
}

/** By media type. Rich text is asked for within the click, which is the only time that WebKit allows. */
export async function copy(
  store: Store,
  text: string | Record<string, Promise<Blob>>,
  done: string,
): Promise<void> {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else await navigator.clipboard.write([new ClipboardItem(text)]);
    tell(store, { message: done });
  } catch (error) {
    tell(store, {
      message: "Nothing was copied.",
      problem: { code: "io", message: String(error) },
    });
  }
}
