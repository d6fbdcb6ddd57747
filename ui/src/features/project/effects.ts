import { showAlerts } from "clarify-react/alerts/Alerts";
import { showContradictions } from "clarify-react/decisions/contradictions";
import { move, nextOpen } from "clarify-react/questions/cursor";
import { resolve } from "clarify-react/recovery/resolve";
import { archiveShown } from "clarify-react/state/archive";
import { askFollowUps, evaluate, writeDecisions } from "clarify-react/state/jobs";
import { goToId, showFile, showTab } from "clarify-react/state/navigation";
import { showDialog } from "clarify-react/state/store";
import type { StepButton, StepEffect } from "../../backend";
import { takeBack } from "../../state/sending";
import { store } from "../../state/store";

function showAlertsOf(file: string): void {
  showFile(store, file);
  showAlerts(store);
}

const EFFECTS: Record<StepEffect, (file: string, button: StepButton) => unknown> = {
  restore: (file) => resolve(store, file, { kind: "restore" }),
  show_losses: showAlertsOf,
  show_banners: showAlertsOf,
  show_contradictions: () => showContradictions(store),
  show_entry: (file, { id }) => (id ? goToId(store, id, file) : nextOpen(store)),
  show_decisions: () => showTab(store, "decisions"),
  show_plan: () => showTab(store, "plan"),
  show_autofilled: (file) => {
    showFile(store, file);
    store.setState({ filter: "autofilled", active: null });
    move(store, 1);
  },
  show_waiting: () => showDialog(store, { name: "waiting" }),
  show_message: (_, { label, message }) =>
    showDialog(store, { name: "message", title: label, text: message ?? "" }),
  evaluate: () => evaluate(store),
  ask_follow_ups: () => askFollowUps(store),
  write_decisions: () => writeDecisions(store),
  send: () => showDialog(store, { name: "send" }),
  take_back: takeBack,
  decline: () => showDialog(store, { name: "decline" }),
  receive: () => showDialog(store, { name: "receive" }),
  bring_back: () => archiveShown(store, null, false),
};

export function press(button: StepButton): void {
  EFFECTS[button.does](button.file ?? "", button);
}

/** Whether it runs the person's agent. */
export function isJob({ does }: StepButton): boolean {
  return does === "evaluate" || does === "ask_follow_ups" || does === "write_decisions";
}
