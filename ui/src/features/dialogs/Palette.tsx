import {
  archiveShown,
  askFollowUps,
  currentFile,
  Dialog,
  evaluate,
  FILTERS,
  type Filter,
  move,
  nameOf,
  plain,
  redo,
  rowsOf,
  type State,
  showDialog,
  undo,
  wordsOf,
  writeDecisions,
} from "clarify-react/app";
import { Command } from "cmdk";
import { type ReactElement, useState } from "react";
import { commands } from "../../backend";
import { open, openProject, showInbox } from "../../state/opening";
import { store, useApp } from "../../state/store";
import { tabsOf } from "../project/Project";

type Item = [label: string, run: () => unknown];
const SHOWN = 30;

function projectCommands({ view }: State): Item[] {
  if (!view) return [];
  const showOnly = (filter: Filter): Item => [
    `Show questions: ${FILTERS[filter].label.toLowerCase()}`,
    () => move(store, { to: "filter", tab: "questions", filter }),
  ];
  const when = (applies: boolean, item: Item): Item[] => (applies ? [item] : []);
  return [
    ["Autofill…", () => showDialog(store, { name: "autofill" })],
    ["Send…", () => showDialog(store, { name: "send" })],
    ...when(!view.files.origin, ["Share…", () => showDialog(store, { name: "share" })]),
    ...when(view.controls.can_run_jobs, ["Review my answers", () => evaluate(store)]),
    ...when(view.controls.can_run_jobs, ["Ask follow-up questions", () => askFollowUps(store)]),
    ...when(view.controls.can_run_jobs, ["Write decisions", () => writeDecisions(store)]),
    ...when(view.check.progress.waiting > 0, [
      "Message to send…",
      () => showDialog(store, { name: "waiting" }),
    ]),
    ["Add a colleague's reply…", () => showDialog(store, { name: "receive" })],
    view.controls.turn === "nobody"
      ? ["Bring this project back", () => archiveShown(store, null, false)]
      : ["Put this project away", () => archiveShown(store, null, true)],
    ["Undo", () => undo(store)],
    ["Redo", () => redo(store)],
    ...tabsOf(view).map(
      ({ tab, label }): Item => [`Go to ${label}`, () => move(store, { to: "tab", tab })],
    ),
    ["Go to Inbox", showInbox],
    ...(Object.keys(FILTERS) as Filter[]).map(showOnly),
  ];
}

function groupsOf(state: State): Record<string, Item[]> {
  return {
    Commands: [
      ["Settings…", () => showDialog(store, { name: "settings" })],
      ["Keys", () => showDialog(store, { name: "keys" })],
      ...projectCommands(state),
      ["Open folder…", () => open(commands.pickFolder())],
      ["Open file…", () => open(commands.pickFile())],
      ["Add a repository…", () => showDialog(store, { name: "repository" })],
      ["Try a sample", () => open(commands.openSample())],
      ["Connect an agent…", () => showDialog(store, { name: "connect" })],
    ],
    Projects:
      useApp
        .getState()
        .inbox?.projects.map(({ id, name, asker, files }) => [
          asker ? `${name}: ${files[0]?.title}` : name,
          () => openProject(id),
        ]) ?? [],
    Questions: rowsOf(currentFile(state)?.document).map(({ question: { id, key, title } }) => [
      `${nameOf(id)} ${plain(title)}`,
      () => move(store, { to: "card", key }),
    ]),
  };
}

export function Palette(): ReactElement {
  const [groups] = useState(() => Object.entries(groupsOf(store.getState())));
  const [search, setSearch] = useState("");
  const words = wordsOf(search);
  const isFound = ([label]: Item): boolean =>
    words.every((word) => label.toLowerCase().includes(word));
  return (
    <Dialog title="Menu" description="Type to find a command, a project or a question." isBare>
      <Command label="Menu" className="palette" shouldFilter={false} vimBindings={false} loop>
        <Command.Input
          value={search}
          onValueChange={setSearch}
          placeholder="Find a command, project or question"
        />
        <Command.List>
          <Command.Empty>Nothing matches.</Command.Empty>
          {groups.map(
            ([heading, items]) =>
              items.some(isFound) && (
                <Command.Group key={heading} heading={heading}>
                  {items
                    .filter(isFound)
                    .slice(0, SHOWN)
                    .map((item) => {
                      const [label, run] = item;
                      const value = `${heading}-${items.indexOf(item)}`;
                      const select = (): void => {
                        showDialog(store, null);
                        run();
                      };
                      return (
                        <Command.Item key={value} value={value} onSelect={select}>
                          {label}
                        </Command.Item>
                      );
                    })}
                </Command.Group>
              ),
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}
