import "./inbox.css";
import { Button, Empty, GROUP_TITLES, SearchField, showDialog } from "clarify-react/app";
import { CircleCheck, Inbox as InboxIcon } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useMemo } from "react";
import { commands, type Inbox as InboxData } from "../../backend";
import { open } from "../../state/opening";
import { inInboxOrder } from "../../state/order";
import { store, useApp } from "../../state/store";
import { AppNotices } from "../project/AppNotices";
import { TopBar } from "../project/TopBar";
import { Group } from "./Group";
import { GROUPS } from "./groups";
import { Recent } from "./Recent";
import { addRepository, Repositories, RepositoryProblems } from "./Repositories";
import { Results } from "./Results";
import { moveAmongRows, openFirstRow, useRowFocus } from "./rowKeys";
import { Watched } from "./Watched";

function leaveQuery(event: KeyboardEvent<HTMLInputElement>): void {
  if (!["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter") openFirstRow();
  else if (event.key === "ArrowDown" || !event.currentTarget.value) moveAmongRows(1);
  else {
    event.currentTarget.blur();
    useApp.setState({ query: "" });
  }
}

function Groups({ inbox }: { inbox: InboxData }): ReactElement {
  const projects = useMemo(() => inInboxOrder(inbox.projects), [inbox.projects]);
  return (
    <>
      <RepositoryProblems remotes={inbox.remotes} />
      {projects.length === 0 && !inbox.is_partial ? (
        <Empty
          icon={InboxIcon}
          title="No questions yet"
          text="When an agent asks in one of these places, its questions appear here by themselves."
        />
      ) : (
        !inbox.is_partial &&
        projects.every(({ turn, group }) => turn !== "yours" && group !== "unattended") && (
          <Empty
            icon={CircleCheck}
            title="Nothing waits for you"
            text="New questions appear here by themselves."
          />
        )
      )}
      {GROUP_TITLES.map(([group, title]) => (
        <Group
          key={group}
          title={title}
          startsFolded={GROUPS[group].startsFolded}
          projects={projects.filter((project) => project.group === group && !project.is_sample)}
        />
      ))}
      <Group title="Samples" projects={projects.filter((project) => project.is_sample)} />
      <Repositories remotes={inbox.remotes} />
      <Watched roots={inbox.roots} />
      <Recent except={inbox.roots} />
    </>
  );
}

export function Inbox({ inbox }: { inbox: InboxData }): ReactElement {
  const query = useApp((state) => state.query);
  useRowFocus();
  return (
    <div className="screen">
      <TopBar
        actions={
          <>
            <Button tone="quiet" data-spare onClick={() => void open(commands.pickFolder())}>
              Open folder
            </Button>
            <Button tone="quiet" data-spare onClick={addRepository}>
              Add a repository
            </Button>
            <Button tone="quiet" data-spare onClick={() => showDialog(store, { name: "settings" })}>
              Settings
            </Button>
          </>
        }
      >
        <h1>Inbox</h1>
        <SearchField
          id="query"
          aria-label="Search all questions, answers and decisions"
          placeholder="Search all projects"
          value={query}
          onChange={(event) => useApp.setState({ query: event.target.value })}
          onKeyDown={leaveQuery}
        />
        {inbox.is_partial && (
          <span className="muted clipped" role="status">
            Reading older projects…
          </span>
        )}
      </TopBar>
      <AppNotices />
      <main className="scroller">
        <div className="page stack inbox">
          {query.trim() ? <Results inbox={inbox} query={query} /> : <Groups inbox={inbox} />}
        </div>
      </main>
    </div>
  );
}
