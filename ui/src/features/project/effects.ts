import {
  act,
  archiveShown,
  askFollowUps,
  evaluate,
  goToId,
  keyOf,
  move,
  resolve,
  showAlerts,
  showDialog,
  type Tab,
  tabOf,
  UNFILTERED,
  writeDecisions,
} from "clarify-react/app";
import { commands, type StepButton, type StepEffect } from "../../backend";
import { takeBack } from "../../state/sending";
import { store, useApp } from "../../state/store";

function showAlertsOf(file: string): void {
  move(store, { to: "file", file });
  showAlerts(store);
}

function showContradictions(): void {
  const { controls, files } = store.getState().view ?? {};
  const [first, file] = [controls?.contradictions[0], files?.questions[0]?.path];
  if (first) move(store, { to: "card", tab: tabOf(first), file, key: keyOf(first) });
}

function showTab(tab: Tab): void {
  move(store, { to: "filter", tab, ...UNFILTERED });
}

async function pushAgain(): Promise<void> {
  await act(store, "It was not pushed.", commands.push);
  const name = store.getState().view?.files.origin?.repository;
  const remotes = useApp.getState().inbox?.remotes ?? [];
  const locked = remotes.find((each) => each.name === name && each.problem?.code === "login");
  if (locked) showDialog(store, { name: "repository", address: locked.repository });
}

const EFFECTS: Record<StepEffect, (file: string, button: StepButton) => unknown> = {
  restore: (file) => resolve(store, file, { kind: "restore" }),
  show_losses: showAlertsOf,
  show_banners: showAlertsOf,
  show_contradictions: showContradictions,
  show_entry: (file, { id }) => (id ? goToId(store, id, file) : showTab("questions")),
  show_decisions: () => showTab("decisions"),
  show_plan: () => showTab("plan"),
  show_autofilled: (file) => {
    move(store, { to: "file", file });
    move(store, { to: "filter", filter: "autofilled" });
  },
  show_waiting: () => showDialog(store, { name: "waiting" }),
  show_message: (_, { label, message }) =>
    showDialog(store, { name: "message", title: label, text: message ?? "" }),
  show_comment: (_, { message }) => {
    const link = store.getState().view?.files.origin?.link ?? null;
    showDialog(store, { name: "comment", text: message ?? "", link });
  },
  push: pushAgain,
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

/** Whether it runs the person's assistant. */
export function isJob({ does }: StepButton): boolean {
  return does === "evaluate" || does === "ask_follow_ups" || does === "write_decisions";
}
