import { attempt, Button, handingOf, nameOf, plain, showDialog } from "clarify-react/app";
import type { ReactElement } from "react";
import { type Colleague, commands, type ProjectSummary } from "../../backend";
import { openProject } from "../../state/opening";
import { store } from "../../state/store";
import { Age } from "./Age";

async function remind(project: string, file: string, asked: Colleague): Promise<void> {
  const words = await attempt(
    store,
    "There is no reminder.",
    commands.handOff(project, file, handingOf(asked)),
  );
  if (words) showDialog(store, { name: "message", title: "Reminder", text: words.result.reminder });
}

function ask(project: string, file: string, { name }: Colleague): void {
  openProject(project, file, null, () => showDialog(store, { name: "waiting", who: name }));
}

/** Who has been asked what, and since when. */
export function Colleagues({ project }: { project: ProjectSummary }): ReactElement {
  return (
    <ul className="project-files">
      {project.files.flatMap(({ path, asked }) =>
        asked.map((each) => {
          const what = each.questions
            .map(({ id, title }) => `${nameOf(id)} ${plain(title)}`)
            .join(" · ");
          return (
            <li key={path + each.name} className="asked">
              <span className="clipped" title={what}>
                <bdi>{each.name || "Someone"}</bdi>{" "}
                <span className="muted">
                  {each.was_asked ? "was asked" : "is yet to be asked"} {what}
                </span>
              </span>
              {each.was_asked ? (
                <Button
                  tone="quiet"
                  aria-label={`Remind ${each.name || "them"}`}
                  onClick={() => void remind(project.id, path, each)}
                >
                  Remind
                </Button>
              ) : (
                <Button tone="quiet" onClick={() => ask(project.id, path, each)}>
                  Message to send
                </Button>
              )}
              <Age since={each.since} />
            </li>
          );
        }),
      )}
    </ul>
  );
}
