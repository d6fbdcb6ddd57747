import { Info } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Banner } from "../components/Banner";
import { Button, IconButton } from "../components/Button";
import { ProblemText } from "../components/Details";
import { modifierName } from "../keyboard/keys";
import { resolve } from "../recovery/resolve";
import { act } from "../state/actions";
import {
  accept,
  clear,
  discard,
  type Edit,
  isGuess,
  save,
  shownReply,
  type Target,
} from "../state/edits";
import { goTo } from "../state/navigation";
import { currentFile, showDialog, useShown, useStore } from "../state/store";
import { goOn } from "./cursor";

interface Props {
  target: Target;
  edit: Edit | undefined;
  isActive: boolean;
}

function MoveToNewWording({ target: { file, question } }: { target: Target }): ReactElement | null {
  const store = useStore();
  const successor = useShown(
    (state) =>
      currentFile(state)?.recovery.drafts.find((loss) => loss.question.key === question.key)
        ?.suggestions[0],
  );
  if (!successor) return null;
  const place = async (): Promise<void> => {
    await resolve(store, file, { kind: "place", question: question.key, target: successor.key });
    goTo(store, { tab: "questions", key: successor.key });
  };
  return (
    <Button title={successor.title} onClick={() => void place()}>
      Use it for the new {successor.id}
    </Button>
  );
}

export function CardActions({ target, edit, isActive }: Props): ReactElement {
  const store = useStore();
  const { question } = target;
  const [isDetailed, setDetailed] = useState(false);
  const keep = (): void => save(store, target, { ...shownReply(question, edit) });
  const problem = edit?.status === "failed" ? edit.problem : undefined;
  if (problem || (question.draft && !isGuess(question) && (!edit || edit.status === "untouched"))) {
    const actions =
      problem?.code === "question_changed" ? (
        <MoveToNewWording target={target} />
      ) : (
        <>
          <Button tone="quiet" onClick={() => discard(store, target)}>
            Discard
          </Button>
          <Button onClick={keep}>{problem ? "Try again" : "Save it"}</Button>
        </>
      );
    return (
      <Banner
        tone={problem ? "bad" : "warn"}
        title={
          problem
            ? "This answer was not saved"
            : "You gave this earlier, and it is not in the file yet"
        }
        actions={actions}
      >
        {problem && <ProblemText problem={problem} />}
      </Banner>
    );
  }

  const key = (shortcut: string): string | undefined => (isActive ? shortcut : undefined);
  const stopWaiting = (): void =>
    void act(store, "That could not be noted.", (project, file) =>
      store.commands.waitOn(project, file, question.key, null),
    );
  const isWriting = edit?.isHeld && edit.reply.text.trim() !== "";
  const { answer, consolidated_from } = question;
  const credit =
    answer?.by && `${answer.source === "autofilled" ? "Autofilled" : "Answered"} by ${answer.by}`;
  return (
    <div className="actions card-actions">
      {question.answer?.source === "autofilled" ? (
        <Button shortcut={key("R")} onClick={() => accept(store, target)}>
          Confirm
        </Button>
      ) : (
        question.recommendation && (
          <Button tone="quiet" shortcut={key("R")} onClick={() => accept(store, target)}>
            Accept recommendation
          </Button>
        )
      )}
      {question.waiting_on === null ? (
        <Button tone="quiet" shortcut={key("W")} onClick={() => showDialog(store, { name: "ask" })}>
          Ask someone else
        </Button>
      ) : (
        <Button tone="quiet" onClick={stopWaiting}>
          Stop waiting
        </Button>
      )}
      {question.answer && (
        <Button tone="quiet" onClick={() => clear(store, target)}>
          Clear
        </Button>
      )}
      <span className="sources">
        <span className="clipped">{credit}</span>
      </span>
      {consolidated_from.length > 0 && (
        <IconButton
          label="Details"
          icon={Info}
          aria-expanded={isDetailed}
          onClick={() => setDetailed(!isDetailed)}
        />
      )}
      {isActive && (
        <Button
          tone="quiet"
          data-next
          shortcut={isWriting ? `${modifierName()} Enter` : "Enter"}
          onClick={() => goOn(store)}
        >
          Next
        </Button>
      )}
      {isDetailed && (
        <p className="card-details muted small">Consolidated from {consolidated_from.join(", ")}</p>
      )}
    </div>
  );
}
