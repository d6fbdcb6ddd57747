import { Badge, Button, IconButton, isWaiting, plural } from "clarify-react/app";
import { Archive, ArchiveRestore } from "lucide-react";
import { memo, type ReactElement, type ReactNode, useState } from "react";
import type { FileSummary, ProjectSummary } from "../../backend";
import { openProject } from "../../state/opening";
import { newestFirst } from "../../state/order";
import { Branch } from "../project/Branch";
import { Meter } from "../project/Meter";
import { Age } from "./Age";
import { archiveInInbox } from "./archiving";
import { Colleagues } from "./Colleagues";
import { GROUPS } from "./groups";

const FILES_SHOWN = 4;

interface LineProps {
  project: ProjectSummary;
  file?: FileSummary;
  children: ReactNode;
}

/** The line of a project, or of one of its files. */
function Line({ project, file, children }: LineProps): ReactElement {
  const { unviewed, progress, since, archived } = file ?? project;
  const name = file ? `${file.title}, ${file.place}` : project.name;
  return (
    <div className="line">
      <button
        type="button"
        className="project-row"
        data-row={file?.path ?? project.id}
        onClick={() => openProject(project.id, file?.path)}
      >
        <span className="unread" data-shown={unviewed > 0}>
          {unviewed > 0 && <span className="unseen">Unread</span>}
        </span>
        {children}
        <span className="project-meter">
          <Meter progress={progress} isBlocked={project.turn !== "done"} />
        </span>
        <span className="move" data-group={project.group}>
          {!file && GROUPS[project.group].move}
        </span>
        <Age since={since} />
      </button>
      <IconButton
        label={`${archived ? "Bring back" : "Put away"} ${name}`}
        icon={archived ? ArchiveRestore : Archive}
        aria-keyshortcuts="Control+E"
        data-archives
        onClick={() => archiveInInbox(project, file ? [file.path] : null, !archived)}
      />
    </div>
  );
}

function Files({ project }: { project: ProjectSummary }): ReactElement | null {
  const [shown, setShown] = useState(FILES_SHOWN);
  const waiting = newestFirst(project.files.filter(isWaiting));
  const leftBehind = waiting.filter((file) => file.left_behind).map(({ path }) => path);
  if (project.files.length < 2 || waiting.length === 0) return null;
  return (
    <ul className="project-files">
      {waiting.slice(0, shown).map((file) => (
        <li key={file.path}>
          <Line project={project} file={file}>
            <span className="file-text" title={file.name}>
              <bdi>{file.title}</bdi> <span className="muted">{file.place}</span>
            </span>
          </Line>
        </li>
      ))}
      {(waiting.length > shown || leftBehind.length > 0) && (
        <li className="actions wrapping files-foot">
          {waiting.length > shown && (
            <Button tone="quiet" onClick={() => setShown(Infinity)}>
              Show {waiting.length - shown} more
            </Button>
          )}
          {leftBehind.length > 0 && (
            <Button
              tone="quiet"
              icon={Archive}
              onClick={() => archiveInInbox(project, leftBehind, true)}
            >
              Put away {plural(leftBehind.length, "file")} older than the finished ones
            </Button>
          )}
        </li>
      )}
    </ul>
  );
}

export const ProjectRow = memo(function ProjectRow({
  project,
}: {
  project: ProjectSummary;
}): ReactElement {
  const { name, turn, group, needs_attention, lost, progress, asker, files, origin, report } =
    project;
  const sentence = asker ? `${asker.agent} asks: ${files[0]?.title}` : project.sentence;
  return (
    <li>
      <Line project={project}>
        <span className="project-text">
          <strong className="clipped">
            <bdi>{name}</bdi>
          </strong>
          <span className="muted clipped" title={sentence}>
            {sentence}
          </span>
          {report && (
            <span className="report clipped" title={report}>
              <span className="muted">{asker?.agent} says:</span> <q dir="auto">{report}</q>
            </span>
          )}
          {origin && <Branch origin={origin} within={name} />}
        </span>
        {lost > 0 ? (
          <Badge tone="bad">Answers dropped</Badge>
        ) : (
          needs_attention && group === "stalled" && <Badge tone="warn">Blocked</Badge>
        )}
        {project.has_unsent_work && <Badge tone="accent">Not sent</Badge>}
      </Line>
      {turn === "yours" && <Files project={project} />}
      {progress.waiting > 0 && turn !== "nobody" && <Colleagues project={project} />}
    </li>
  );
});
