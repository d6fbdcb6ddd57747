import "./inbox.css";
import { FolderOpen, Inbox as InboxIcon, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { commands, type Inbox as InboxData, type ProjectSummary } from "../../backend";
import { Button, IconButton } from "../../components/Button";
import { Empty } from "../../components/Empty";
import { placeName } from "../../components/words";
import { attempt } from "../../state/actions";
import { open } from "../../state/navigation";
import { PollingBanner } from "../project/PollingBanner";
import { TopBar } from "../project/TopBar";
import { ProjectRow } from "./ProjectRow";
import { Recent } from "./Recent";

const PAGE = 50;
const GROUPS: [string, (project: ProjectSummary) => boolean][] = [
  ["Blocked", ({ turn, needs_attention }) => turn === "yours" && needs_attention],
  ["Your turn", ({ turn, needs_attention }) => turn === "yours" && !needs_attention],
  ["Waiting on others", ({ turn }) => turn !== "yours" && turn !== "done"],
  ["Done", ({ turn }) => turn === "done"],
];

export function Inbox({ inbox }: { inbox: InboxData }): ReactElement {
  const { projects } = inbox;
  const [shown, setShown] = useState(PAGE);
  const groups = GROUPS.map(([title, holds]) => ({ title, members: projects.filter(holds) }));
  return (
    <div className="screen">
      <TopBar
        actions={
          <Button icon={FolderOpen} onClick={() => void open(commands.pickFolder())}>
            Open folder
          </Button>
        }
      >
        <h1>Inbox</h1>
      </TopBar>
      <main className="scroller">
        <div className="page stack inbox">
          <PollingBanner />
          {groups
            .filter((group) => group.members.length > 0)
            .map(({ title, members }) => (
              <section key={title}>
                <h2 className="eyebrow">{title}</h2>
                <ul className="projects">
                  {members.slice(0, shown).map((project) => (
                    <ProjectRow key={project.id} project={project} />
                  ))}
                </ul>
                {members.length > shown && (
                  <Button tone="quiet" onClick={() => setShown(Infinity)}>
                    Show all {members.length}
                  </Button>
                )}
              </section>
            ))}
          {projects.length === 0 && (
            <Empty
              icon={InboxIcon}
              title="No questions yet"
              text="When an agent writes questions in these folders, they appear here by themselves."
            />
          )}
          <section className="places">
            <h2 className="eyebrow">Watching</h2>
            <ul>
              {inbox.roots.map((root) => (
                <li key={root} className="place">
                  <FolderOpen size={15} aria-hidden />
                  <span>{placeName(root)}</span>
                  <span className="muted clipped">{root}</span>
                  <IconButton
                    label={`Stop watching ${placeName(root)}`}
                    icon={X}
                    onClick={() => void attempt("It could not be closed.", commands.close(root))}
                  />
                </li>
              ))}
            </ul>
          </section>
          <Recent except={inbox.roots} />
        </div>
      </main>
    </div>
  );
}
