import { Button } from "clarify-react/app";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { ProjectSummary } from "../../backend";
import { useApp } from "../../state/store";
import { ProjectRow } from "./ProjectRow";

const PAGE = 50;

interface Props {
  title: string;
  projects: ProjectSummary[];
  startsFolded?: boolean;
}

export function Group({ title, projects, startsFolded = false }: Props): ReactElement | null {
  const isFolded = useApp(({ folded }) => folded[title] ?? startsFolded);
  const [shown, setShown] = useState(PAGE);
  if (projects.length === 0) return null;
  const Chevron = isFolded ? ChevronRight : ChevronDown;
  return (
    <section>
      <h2 className="eyebrow">
        <button
          type="button"
          className="group-head"
          aria-expanded={!isFolded}
          data-row={isFolded || startsFolded ? title : undefined}
          onClick={() =>
            useApp.setState(({ folded }) => ({ folded: { ...folded, [title]: !isFolded } }))
          }
        >
          <Chevron size={13} aria-hidden />
          {title} <span className="count">{projects.length}</span>
        </button>
      </h2>
      {!isFolded && (
        <ul className="projects">
          {projects.slice(0, shown).map((project) => (
            <ProjectRow key={project.id} project={project} />
          ))}
        </ul>
      )}
      {!isFolded && projects.length > shown && (
        <Button
          tone="quiet"
          data-row={`more of ${title}`}
          onClick={() => setShown(shown + 4 * PAGE)}
        >
          Show more
        </Button>
      )}
    </section>
  );
}
