import { Check, CircleAlert, FileText } from "lucide-react";
import { memo, type ReactElement } from "react";
import type { FileView, Progress, ProjectView, Section } from "../../backend";
import { baseName } from "../../components/words";
import { goTo, showFile } from "../../state/navigation";
import { isToAnswer, rowsOf } from "../../state/rows";
import { currentFile, useApp } from "../../state/store";

function Count({ progress }: { progress: Progress | undefined }): ReactElement | null {
  if (!progress?.total) return null;
  const { answered, total } = progress;
  return (
    <span className="count">
      {answered === total && <Check size={13} data-tone="good" aria-hidden />}
      {answered}/{total}
      <span className="unseen"> answered</span>
    </span>
  );
}

interface SectionProps {
  section: Section;
  progress: Progress | undefined;
  index: number;
}

const SectionLink = memo(function SectionLink({
  section,
  progress,
  index,
}: SectionProps): ReactElement {
  const isCurrent = useApp((state) => state.section === index);
  const enter = (): void => {
    const own = rowsOf(currentFile(useApp.getState())?.document).filter(
      (row) => row.sectionIndex === index,
    );
    const first = own.find((row) => isToAnswer(row.question)) ?? own[0];
    if (first) goTo({ tab: "questions", key: first.question.key });
  };
  return (
    <li>
      <button type="button" aria-current={isCurrent ? "location" : undefined} onClick={enter}>
        <span className="outline-title">{section.title || "Questions"}</span>
        <Count progress={progress} />
      </button>
    </li>
  );
});

export function Outline({ view, file }: { view: ProjectView; file: FileView }): ReactElement {
  const files = view.files.questions;
  return (
    <nav className="outline" aria-label="Outline">
      {files.length > 1 && (
        <>
          <h2 className="eyebrow">Files</h2>
          <ul>
            {files.map((each) => (
              <li key={each.path}>
                <button
                  type="button"
                  title={each.name}
                  aria-current={each === file ? "page" : undefined}
                  onClick={() => showFile(each.path)}
                >
                  <FileText size={14} aria-hidden />
                  <span className="outline-title clipped">
                    {baseName(each.name).replace(/\.md$/, "")}
                  </span>
                  {view.check.blockers.some(
                    ({ code, file }) => code === "answers_lost" && file === each.path,
                  ) ? (
                    <CircleAlert
                      size={14}
                      data-tone="bad"
                      role="img"
                      aria-label="Answers were lost"
                    />
                  ) : (
                    <Count progress={each.progress} />
                  )}
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
      <h2 className="eyebrow">Sections</h2>
      <ul>
        {file.document?.sections.map(
          (section, at) =>
            section.questions[0] && (
              <SectionLink
                key={section.questions[0].key}
                section={section}
                progress={file.section_progress[at]}
                index={at}
              />
            ),
        )}
      </ul>
      <p className="outline-hint">
        Press a choice's letter, then <kbd>Enter</kbd> for the next open question. <kbd>?</kbd>{" "}
        lists all keys.
      </p>
    </nav>
  );
}
