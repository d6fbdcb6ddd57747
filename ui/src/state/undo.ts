import { commands } from "../backend";
import { plural } from "../components/words";
import { act } from "./actions";
import { goTo } from "./navigation";
import { tell } from "./store";

export async function travel(direction: "undo" | "redo"): Promise<void> {
  const done = direction === "undo" ? "undone" : "redone";
  const changed = (await act(`Nothing was ${done}.`, commands[direction]))?.result;
  if (!changed) return;
  const [first] = changed;
  if (!first) {
    tell({ message: "That answer has changed since, so it was left alone." });
    return;
  }
  goTo({ tab: "questions", key: first.key });
  tell({
    message: `The change to ${changed.length > 1 ? plural(changed.length, "question") : first.id} was ${done}.`,
  });
}
