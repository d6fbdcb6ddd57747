import { openProject, showInbox } from "../../state/opening";
import { nextProject } from "../../state/order";
import { isOver } from "../../state/sending";
import { store, useApp } from "../../state/store";
import { press } from "./effects";

/** Presses the bar's main button, unless that would change something unasked. */
export function takeNextStep(): boolean {
  const { view } = store.getState();
  const main = view?.controls.buttons[0];
  if (view && isOver(view.controls)) {
    const next = nextProject(useApp.getState().inbox, view.id);
    if (next) openProject(next.id);
    else showInbox();
  } else if (main && (main.does === "send" || main.does.startsWith("show_"))) press(main);
  else return false;
  return true;
}
