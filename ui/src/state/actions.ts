import { commands, type Dismissal, type Outcome, settle } from "../backend";
import { currentFile, tell, useApp } from "./store";

let last: Promise<unknown> = Promise.resolve();

/** Runs changes one after another, so that they reach the file in the order they were made. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = last.then(work);
  last = result.catch(() => undefined);
  return result;
}

const queued = new Set<string>();

/** The same, unless work with this id is still waiting for its turn. */
export function inTurnOnce(id: string, work: () => Promise<unknown>): void {
  if (queued.has(id)) return;
  queued.add(id);
  void inTurn(() => {
    queued.delete(id);
    return work();
  });
}

/** A command's result. If it fails, the person is told, starting with `failure`. */
export async function attempt<T>(
  failure: string,
  command: Promise<Outcome<T>>,
): Promise<T | undefined> {
  const outcome = await settle(command);
  if (outcome.status === "ok") return outcome.data;
  tell({ message: failure, problem: outcome.error });
  return undefined;
}

/** Runs a command on the project and file that are on screen, after any saves before it. */
export function act<T>(
  failure: string,
  command: (project: string, file: string) => Promise<Outcome<T>>,
): Promise<T | undefined> {
  const state = useApp.getState();
  const [project, file] = [state.view?.id ?? "", currentFile(state)?.path ?? ""];
  return inTurn(() => attempt(failure, command(project, file)));
}

export function dismiss(dismissal: Dismissal): void {
  void act("That could not be set aside.", (project) => commands.dismiss(project, dismissal));
}

export function addAnswerLines(path: string): void {
  void act("The file was not changed.", (project) => commands.addAnswerLines(project, path));
}

/** By media type. Rich text is asked for within the click, which is the only time that WebKit allows. */
export async function copy(
  text: string | Record<string, Promise<Blob>>,
  done: string,
): Promise<void> {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else await navigator.clipboard.write([new ClipboardItem(text)]);
    tell({ message: done });
  } catch (error) {
    tell({ message: "Nothing was copied.", problem: { code: "io", message: String(error) } });
  }
}
