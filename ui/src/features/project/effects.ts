import type { StepButton, StepEffect } from "../../backend";
import { archiveShown } from "../../state/archive";
import { askFollowUps, evaluate, writeDecisions } from "../../state/jobs";
import { goToId, showFile, showTab } from "../../state/navigation";
import { takeBack } from "../../state/sending";
import { showDialog, useApp } from "../../state/store";
import { showContradictions } from "../decisions/contradictions";
import { move, nextOpen } from "../questions/cursor";
import { resolve } from "../recovery/resolve";
import { showAlerts } from "./Alerts";

function showAlertsOf(file: string): void {
  showFile(file);
  showAlerts();
}

const EFFECTS: Record<StepEffect, (file: string, button: StepButton) => unknown> = {
  restore: (file) => resolve(file, { kind: "restore" }),
  show_losses: showAlertsOf,
  show_banners: showAlertsOf,
  show_contradictions: showContradictions,
  show_entry: (file, { id }) => (id ? goToId(id, file) : nextOpen()),
  show_decisions: () => showTab("decisions"),
  show_plan: () => showTab("plan"),
  show_autofilled: (file) => {
    showFile(file);
    useApp.setState({ filter: "autofilled", active: null });
    move(1);
  },
  show_waiting: () => showDialog({ name: "waiting" }),
  show_message: (_, { label, message }) =>
    showDialog({ name: "message", title: label, text: message ?? "" }),
  evaluate,
  ask_follow_ups: askFollowUps,
  write_decisions: writeDecisions,
  send: () => showDialog({ name: "send" }),
  take_back: takeBack,
  bring_back: () => archiveShown(null, false),
};

export function press(button: StepButton): void {
  EFFECTS[button.does](button.file ?? "", button);
}

/** Whether it runs the person's agent. */
export function isJob({ does }: StepButton): boolean {
  return does === "evaluate" || does === "ask_follow_ups" || does === "write_decisions";
}
