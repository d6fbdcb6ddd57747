import {
  Empty,
  nameOf,
  ProblemText,
  plain,
  useHighlights,
  useLoaded,
  wordsOf,
} from "clarify-react/app";
import { SearchX } from "lucide-react";
import { type ReactElement, useCallback, useRef } from "react";
import { commands, type Hit, type Inbox } from "../../backend";
import { openProject } from "../../state/opening";
import { newestFirst } from "../../state/order";
import { ProjectRow } from "./ProjectRow";

const PROJECTS_SHOWN = 5;

function HitRow({ hit: { project, name, entry } }: { hit: Hit }): ReactElement {
  return (
    <li>
      <button
        type="button"
        className="project-row hit"
        data-row={entry.file + entry.key}
        onClick={() => openProject(project, entry.file, entry.key)}
      >
        <span className="id">{nameOf(entry.id)}</span>
        <span className="project-text">
          <strong className="clipped written">
            <bdi>{plain(entry.title)}</bdi>
          </strong>
          <span className="muted clipped written">
            <bdi>{plain(entry.says ?? "Not answered")}</bdi>
          </span>
        </span>
        <bdi className="muted small clipped">{name}</bdi>
      </button>
    </li>
  );
}

export function Results({ inbox, query }: { inbox: Inbox; query: string }): ReactElement {
  const results = useRef<HTMLElement>(null);
  const found = useLoaded(
    useCallback(() => commands.search(query), [query]),
    inbox.revision,
  );
  useHighlights(results, query);
  const { hits = [], total = 0 } = found?.status === "ok" ? found.data : {};
  const words = wordsOf(query);
  const named = newestFirst(
    inbox.projects.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word))),
  );
  return (
    <section ref={results} className="results stack" aria-label="Results">
      {found?.status === "error" && <ProblemText problem={found.error} />}
      {named.length > 0 && (
        <ul className="projects">
          {named.slice(0, PROJECTS_SHOWN).map((project) => (
            <ProjectRow key={project.id} project={project} />
          ))}
        </ul>
      )}
      {total > 0 && (
        <div>
          <h2 className="eyebrow" aria-live="polite">
            {total > hits.length
              ? `The first ${hits.length} of ${total} matches`
              : `${total} ${total === 1 ? "match" : "matches"}`}
          </h2>
          <ul className="projects">
            {hits.map((hit) => (
              <HitRow key={hit.entry.file + hit.entry.key} hit={hit} />
            ))}
          </ul>
        </div>
      )}
      {found?.status === "ok" && total + named.length === 0 && (
        <Empty
          icon={SearchX}
          title="Nothing matches"
          text="No question, answer, decision or name has all of these words."
        />
      )}
    </section>
  );
}
