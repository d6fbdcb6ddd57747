import { type ReactElement, type ReactNode, useState } from "react";
import type { Dispute, FileView, Loss, QuestionContent } from "../backend";
import { Button } from "../components/Button";
import { Differing } from "../components/Differing";
import { Editing } from "../components/Editing";
import { directionOf, inWords, nameOf, plain } from "../components/words";
import { shownReply } from "../questions/answers";
import { act } from "../state/actions";
import { askedOf, rowsOf } from "../state/rows";
import { useStore } from "../state/store";
import { resolve } from "./resolve";

interface Props {
  file: FileView;
  loss: Loss;
}

function Title({ id, title }: { id: string; title: string }): ReactElement {
  return (
    <h3>
      <span className="id">{nameOf(id)}</span> {plain(title)}
    </h3>
  );
}

interface VersionProps {
  label: string;
  text: string;
  /** What it is compared with. */
  other?: string;
  children?: ReactNode;
}

function Version({ label, text, other, children }: VersionProps): ReactElement {
  return (
    <div className="version">
      <span className="muted">{label}</span>
      <p dir={directionOf(text)}>
        <Differing text={text} other={other ?? text} />
      </p>
      <Editing>
        <div className="actions">{children}</div>
      </Editing>
    </div>
  );
}

/** The lost question beside the one that may have taken its place. */
function Rewording({
  before,
  now,
}: {
  before: QuestionContent;
  now: QuestionContent | undefined;
}): ReactElement {
  const areChoicesKept = !now || before.choices.toSorted().join() === now.choices.toSorted().join();
  const wording = ({ title, text, choices }: QuestionContent): string =>
    [
      ...new Set([before.title === now?.title && text ? "" : title, text]),
      areChoicesKept ? "" : choices.join(" · "),
    ]
      .filter(Boolean)
      .map(plain)
      .join("\n");
  return (
    <>
      <Version label="It asked" text={wording(before)} other={now && wording(now)} />
      {now && <Version label={"It asks now"} text={wording(now)} other={wording(before)} />}
    </>
  );
}

type Kind = "dismiss" | "keep_mine" | "keep_file";

function Resolve({ file, loss, kind, label }: Props & { kind: Kind; label: string }): ReactElement {
  const store = useStore();
  const press = (): void => void resolve(store, file.path, { kind, question: loss.question.key });
  return (
    <Button tone={kind === "dismiss" ? "quiet" : "plain"} onClick={press}>
      {label}
    </Button>
  );
}

/** In a shared repository, the answer on record may be anyone's. */
function labelOf({ source, by }: Loss, { is_shared }: FileView): string {
  if (source === "colleague") return by ?? "Theirs";
  if (source === "autofilled") return "Autofilled";
  return source === "file" ? "Earlier" : (is_shared && by) || "Yours";
}

function InFile({ file, loss }: Props): ReactElement {
  return (
    <Version label="There now" text={inWords(loss.theirs)} other={inWords(loss.mine)}>
      <Resolve file={file} loss={loss} kind="keep_file" label="Keep the new one" />
    </Version>
  );
}

export function Dropped({ file, loss }: Props): ReactElement {
  return (
    <li>
      <Title id={loss.id} title={loss.question.title} />
      <Version
        label={labelOf(loss, file)}
        text={inWords(loss.mine)}
        other={loss.theirs ? inWords(loss.theirs) : undefined}
      >
        {" "}
        <Resolve file={file} loss={loss} kind="dismiss" label="Dismiss" />
        <Resolve file={file} loss={loss} kind="keep_mine" label="Restore" />
      </Version>
      {loss.theirs && <InFile file={file} loss={loss} />}
    </li>
  );
}

export function Conflict({ file, loss }: Props): ReactElement {
  return (
    <li>
      <Title id={loss.id} title={loss.question.title} />
      <Version label={labelOf(loss, file)} text={inWords(loss.mine)} other={inWords(loss.theirs)}>
        {" "}
        <Resolve
          file={file}
          loss={loss}
          kind="keep_mine"
          label={
            loss.source === "colleague" ? "Keep theirs" : file.is_shared ? "Keep this" : "Keep mine"
          }
        />
      </Version>
      <InFile file={file} loss={loss} />
    </li>
  );
}

/** People sent different answers. Taking one makes it the person's own, which replaces them all. */
export function Disputed({ file, dispute }: { file: FileView; dispute: Dispute }): ReactElement {
  const store = useStore();
  const { question, sides } = dispute;
  const take = ({ mine }: Loss): unknown =>
    mine &&
    act(store, "It was not saved.", (project) =>
      store.commands.answer(project, file.path, question, {
        kind: "reply",
        reply: mine,
        edited: null,
      }),
    );
  return (
    <li>
      <Title id={question.id} title={question.title} />
      {sides.map((side, at) => (
        <Version
          key={inWords(side.mine)}
          label={side.by ?? "There now"}
          text={inWords(side.mine)}
          other={inWords(sides[at === 0 ? 1 : 0]?.mine ?? null)}
        >
          <Button onClick={() => take(side)}>This holds</Button>
        </Version>
      ))}
    </li>
  );
}

/** A colleague's answer to a question that has one by now. */
export function Offered({ file, loss }: Props): ReactElement {
  const store = useStore();
  const { key } = loss.question;
  const target = rowsOf(file.document).find(({ question }) => key.startsWith(`${question.key}@`));
  const take = (): void =>
    void resolve(store, file.path, {
      kind: "place",
      question: key,
      target: target?.question.key ?? "",
    });
  return (
    <li>
      <Title id={loss.id} title={loss.question.title} />
      <Version label={labelOf(loss, file)} text={inWords(loss.mine)} other={inWords(loss.theirs)}>
        <Button onClick={take}>Use theirs</Button>
      </Version>
      <Version label="There now" text={inWords(loss.theirs)} other={inWords(loss.mine)}>
        <Resolve file={file} loss={loss} kind="keep_file" label="Keep this" />
      </Version>
    </li>
  );
}

export function Unmatched({ file, loss }: Props): ReactElement {
  const store = useStore();
  const [chosen, setChosen] = useState<string>();
  const [isListed, setListed] = useState(false);
  const target = chosen ?? loss.suggestions[0]?.key ?? "";
  const questions = rowsOf(file.document).map((row) => row.question);
  const suggested = new Set(loss.suggestions.map((suggestion) => suggestion.key));
  const option = ({ key, id, title }: { key: string; id: string; title: string }): ReactElement => (
    <option key={key} value={key}>
      {nameOf(id)} {plain(title)}
    </option>
  );
  const there = questions.find((question) => question.key === target);
  const holdsIt = there && inWords(shownReply(there, undefined)) === inWords(loss.mine);
  return (
    <li>
      <Title id={loss.id} title={loss.question.title} />
      <Rewording before={loss.question} now={there && askedOf(there)} />
      <Version label={labelOf(loss, file)} text={inWords(loss.mine)}>
        <Resolve file={file} loss={loss} kind="dismiss" label="Dismiss" />
      </Version>
      <Editing>
        <div className="version">
          <span className="muted">Belongs to</span>
          <div>
            <select
              aria-label={`Where the answer to ${loss.id} belongs`}
              value={target}
              onPointerEnter={() => setListed(true)}
              onFocus={() => setListed(true)}
              onChange={(event) => setChosen(event.target.value)}
            >
              {suggested.size === 0 && <option value="">Choose a question</option>}
              {suggested.size > 0 && (
                <optgroup label="Most alike">{loss.suggestions.map(option)}</optgroup>
              )}
              {isListed && (
                <optgroup label="Other questions">
                  {questions.filter(({ key }) => !suggested.has(key)).map(option)}
                </optgroup>
              )}
            </select>
            {there?.answer && !holdsIt && (
              <p className="small" data-tone="warn">
                It has an answer already, which this would replace.
              </p>
            )}
          </div>
          <Button
            disabled={!there}
            onClick={() =>
              void resolve(store, file.path, { kind: "place", question: loss.question.key, target })
            }
          >
            {holdsIt ? "It still holds" : "Put it there"}
          </Button>
        </div>
      </Editing>
    </li>
  );
}
