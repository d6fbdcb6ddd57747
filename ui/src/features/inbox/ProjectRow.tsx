import { CircleAlert, CircleCheck, CircleDashed, FileText } from "lucide-react";
import { memo, type ReactElement } from "react";
import type { ProjectSummary } from "../../backend";
import { Badge } from "../../components/Badge";
import { Meter } from "../../components/Meter";
import { STAGES } from "../../components/words";
import { openProject } from "../../state/navigation";

const FILES_SHOWN = 6;

export const ProjectRow = memo(function ProjectRow({
  project,
}: {
  project: ProjectSummary;
}): ReactElement {
  const { id, files, progress } = project;
  const [Icon, tone] = project.needs_attention
    ? [CircleAlert, "bad"]
    : project.turn === "done"
      ? [CircleCheck, "good"]
      : [CircleDashed, "accent"];
  return (
    <li>
      <button type="button" className="project-row" onClick={() => openProject(id)}>
        <Icon size={18} data-tone={tone} aria-hidden />
        <span className="project-text">
          <strong className="clipped">{project.name}</strong>
          <span className="muted clipped">{project.sentence}</span>
        </span>
        {progress.waiting > 0 && <Badge tone="warn">{progress.waiting} waiting on others</Badge>}
        <Badge tone={project.turn === "done" ? "good" : "neutral"}>{STAGES[project.stage]}</Badge>
        <span className="project-meter">
          <Meter progress={progress} isBlocked={project.turn !== "done"} />
        </span>
      </button>
      {files.length > 1 && (
        <ul className="project-files">
          {files.slice(0, FILES_SHOWN).map((file) => (
            <li key={file.path}>
              <button
                type="button"
                className="project-row"
                onClick={() => openProject(id, file.path)}
              >
                <FileText size={14} aria-hidden />
                <span className="project-text clipped">{file.name}</span>
                <Meter progress={file.progress} />
              </button>
            </li>
          ))}
          {files.length > FILES_SHOWN && (
            <li className="project-row muted">and {files.length - FILES_SHOWN} more</li>
          )}
        </ul>
      )}
    </li>
  );
});
