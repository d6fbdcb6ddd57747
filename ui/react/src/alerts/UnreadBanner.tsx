import type { ReactElement } from "react";
import type { FileView, Unread } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { Markdown } from "../components/Markdown";
import { baseName, sentence } from "../components/words";
import { addAnswerLines, dismiss } from "../state/actions";
import { useStore } from "../state/store";

const LOOKS: Partial<Record<string, [title: string, dismissal: string]>> = {
  stray_flag: ["may tell the agent to stop", "It does not"],
  questions_gone: ["may not be where the file should end", "They were withdrawn"],
};

/** A part of a file that could not be placed. It blocks until it is mended or set aside. */
export function UnreadBanner({ file, unread }: { file: FileView; unread: Unread }): ReactElement {
  const store = useStore();
  const [title, dismissal] = LOOKS[unread.code] ?? ["may be a question", "This is not a question"];
  const actions = (
    <>
      {unread.code === "missing_slot" && (
        <Button onClick={() => addAnswerLines(store, file.path)}>Add and show</Button>
      )}
      <Button onClick={() => dismiss(store, { kind: "unread", path: file.path, part: unread.key })}>
        {dismissal}
      </Button>
    </>
  );
  return (
    <Banner tone="warn" title={`Line ${unread.line} of ${baseName(file.name)} ${title}`}>
      {unread.text && <code className="quoted">{unread.text}</code>}
      <Markdown text={sentence(unread.cause)} />
      <Editing>
        <div className="actions">{actions}</div>
      </Editing>
    </Banner>
  );
}
