import { Command } from "cmdk";
import { type ReactElement, useState } from "react";
import { commands } from "../../backend";
import { Dialog } from "../../components/Dialog";
import { plain, wordsOf } from "../../components/words";
import { archiveShown } from "../../state/archive";
import { askFollowUps, evaluate, writeDecisions } from "../../state/jobs";
import { goTo, open, openProject, showInbox, showTab } from "../../state/navigation";
import { rowsOf } from "../../state/rows";
import { type AppState, currentFile, type Filter, showDialog, useApp } from "../../state/store";
import { redo, undo } from "../../state/undo";
import { tabsOf } from "../project/Project";
import { goOn } from "../questions/cursor";
import { FILTERS } from "../questions/matching";

type Item = [label: string, run: () => unknown];
const SHOWN = 30;

function projectCommands({ view }: AppState): Item[] {
  if (!view) return [];
  const showOnly = (filter: Filter): Item => [
    `Show questions: ${FILTERS[filter].label.toLowerCase()}`,
    () => useApp.setState({ tab: "questions", filter, active: null }),
  ];
  const when = (applies: boolean, item: Item): Item[] => (applies ? [item] : []);
  return [
    ["Go to the next open question", goOn],
    ["Autofill…", () => showDialog({ name: "autofill" })],
    ["Send to agent…", () => showDialog({ name: "send" })],
    ...when(view.controls.can_run_jobs, ["Review my answers", evaluate]),
    ...when(view.controls.can_run_jobs, ["Ask follow-up questions", askFollowUps]),
    ...when(view.controls.can_run_jobs, ["Write decisions", writeDecisions]),
    ...when(view.check.progress.waiting > 0, [
      "Message to send…",
      () => showDialog({ name: "waiting" }),
    ]),
    view.controls.turn === "nobody"
      ? ["Bring this project back", () => archiveShown(null, false)]
      : ["Put this project away", () => archiveShown(null, true)],
    ["Undo", undo],
    ["Redo", redo],
    ...tabsOf(view).map(({ tab, label }): Item => [`Go to ${label}`, () => showTab(tab)]),
    ["Go to Inbox", showInbox],
    ...(Object.keys(FILTERS) as Filter[]).map(showOnly),
  ];
}

function groupsOf(state: AppState): Record<string, Item[]> {
  return {
    Commands: [
      ...projectCommands(state),
      ["Open folder…", () => open(commands.pickFolder())],
      ["Open file…", () => open(commands.pickFile())],
      ["Try a sample", () => open(commands.openSample())],
      ["Settings…", () => showDialog({ name: "settings" })],
      ["Keys", () => showDialog({ name: "keys" })],
    ],
    Projects: state.inbox?.projects.map(({ id, name }) => [name, () => openProject(id)]) ?? [],
    Questions: rowsOf(currentFile(state)?.document).map(({ question: { id, key, title } }) => [
      `${id} ${plain(title)}`,
      () => goTo({ tab: "questions", key }),
    ]),
  };
}

export function Palette(): ReactElement {
  const [groups] = useState(() => Object.entries(groupsOf(useApp.getState())));
  const [search, setSearch] = useState("");
  const words = wordsOf(search);
  const isFound = ([label]: Item): boolean =>
    words.every((word) => label.toLowerCase().includes(word));
  return (
    <Dialog title="Commands" description="Type to find a command, a project or a question." isBare>
      <Command label="Commands" className="palette" shouldFilter={false} vimBindings={false} loop>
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
                        showDialog(null);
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
