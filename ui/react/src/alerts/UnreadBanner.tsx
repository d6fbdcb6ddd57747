import type { ReactElement } from "react";
import type { FileView, Unread } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { Markdown } from "../components/Markdown";
import { baseName, sentence } from "../components/words";
import { addAnswerLines, dismiss } from "../state/actions";
import { useStore } from "../state/store";

function lookOf({ name }: FileView, { code, line }: Unread): [title: string, dismissal: string] {
  if (code === "questions_gone") return ["Some questions are gone", "They were withdrawn"];
  const place = `Line ${line} of ${baseName(name)}`;
  return code === "stray_flag"
    ? [`${place} may tell the agent to stop`, "It does not"]
    : [`${place} may be a question`, "This is not a question"];
}

/** A part of a file that could not be placed. It blocks until it is mended or set aside. */
export function UnreadBanner({ file, unread }: { file: FileView; unread: Unread }): ReactElement {
  const store = useStore();
  const [title, dismissal] = lookOf(file, unread);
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
    <Banner tone="warn" title={title}>
      {unread.text && <code className="quoted">{unread.text}</code>}
      <Markdown text={sentence(unread.cause)} />
      <Editing>
        <div className="actions">{actions}</div>
      </Editing>
    </Banner>
  );
}
