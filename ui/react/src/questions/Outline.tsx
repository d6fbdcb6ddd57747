import { Check } from "lucide-react";
import { memo, type ReactElement } from "react";
import type { FileView, Progress, Section } from "../backend";
import { plain } from "../components/words";
import { move } from "../cursor/move";
import { isToAnswer, rowsOf } from "../state/rows";
import { currentFile, useShown, useStore } from "../state/store";

export function Count({ progress }: { progress: Progress | undefined }): ReactElement | null {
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
  const store = useStore();
  const isCurrent = useShown((state) => state.section === index);
  const enter = (): void => {
    const own = rowsOf(currentFile(store.getState())?.document).filter(
      (row) => row.sectionIndex === index,
    );
    const first = own.find((row) => isToAnswer(row.question)) ?? own[0];
    if (first) move(store, { to: "card", key: first.question.key });
  };
  return (
    <li>
      <button type="button" aria-current={isCurrent ? "location" : undefined} onClick={enter}>
        <span className="outline-title">
          <bdi>{plain(section.title) || "Questions"}</bdi>
        </span>
        <Count progress={progress} />
      </button>
    </li>
  );
});

export function Outline({ file }: { file: FileView }): ReactElement | null {
  const sections = file.document?.sections ?? [];
  if (sections.filter(({ questions }) => questions.length > 0).length < 2) return null;
  return (
    <>
      <h2 className="eyebrow">Sections</h2>
      <ul>
        {sections.map(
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
    </>
  );
}
