import { Banner } from "clarify-react/components/Banner";
import { Button } from "clarify-react/components/Button";
import { ProblemText, TextList } from "clarify-react/components/Details";
import { Dialog } from "clarify-react/components/Dialog";
import { Scrollable } from "clarify-react/components/Scrollable";
import { useLoaded } from "clarify-react/components/useLoaded";
import { causeOf } from "clarify-react/components/words";
import { Lines } from "clarify-react/dialogs/Lines";
import { inTurn } from "clarify-react/state/actions";
import { closeDialogAnd, showDialog, useShown } from "clarify-react/state/store";
import { type KeyboardEvent, type ReactElement, useCallback, useState } from "react";
import { commands, type Problem, type Reviewed, type SendReview, settle } from "../../backend";
import { store } from "../../state/store";
import { isJob, press } from "../project/effects";

type Group = [title: string, questions: Reviewed[], outcome: (question: Reviewed) => string];

function groupsOf(review: SendReview): Group[] {
  const said = ({ answer }: Reviewed): string => answer ?? "";
  const groups: Group[] = [
    [
      "Still open",
      review.open.filter(({ key }) => !review.waiting.some((each) => each.key === key)),
      ({ must_answer }) => (must_answer ? "Must be answered" : "Goes without an answer"),
    ],
    ["Waiting on someone", review.waiting, ({ who }) => who || "Someone"],
    ["Typed, but not saved, so not sent", review.unsaved, said],
    ["You could not answer", review.non_answers, said],
    [
      "Filled in by someone else",
      review.by_others,
      (each) => `${each.who ?? "Found in the file"}: ${said(each)}`,
    ],
    ["Autofilled", review.autofilled, said],
  ];
  return groups.filter(([, questions]) => questions.length > 0);
}

function Review({ review }: { review: SendReview }): ReactElement {
  const groups = groupsOf(review);
  const { still_blocked, warnings } = review;
  return (
    <>
      {still_blocked.length > 0 && (
        <Banner tone="warn" title="The agent will still be held">
          <TextList items={still_blocked} />
        </Banner>
      )}
      {warnings.length > 0 && (
        <Banner tone="warn" title="About the decisions">
          <TextList items={warnings} />
        </Banner>
      )}
      {groups.map(([title, questions, outcome]) => (
        <Lines
          key={title}
          title={`${title} · ${questions.length}`}
          lines={questions.map((each) => ({
            ...each,
            key: each.file + each.key,
            outcome: outcome(each),
          }))}
        />
      ))}
      {groups.length + still_blocked.length + warnings.length === 0 && (
        <p>Nothing is open, and nothing new was filled in for you.</p>
      )}
    </>
  );
}

/** `leave` is what the person was about to do, where this asks them first. */
export function SendDialog({ leave }: { leave?: () => unknown }): ReactElement {
  const view = useShown((state) => state.view);
  const project = view?.id ?? "";
  const loaded = useLoaded(
    useCallback(() => commands.getSendReview(project), [project]),
    view?.revision,
  );
  const review = loaded?.status === "ok" ? loaded.data : undefined;
  const [refusal, setRefusal] = useState<Problem>();
  const [isSending, setSending] = useState(false);
  const job = leave ? undefined : view?.controls.buttons.find(isJob);
  const send = async (): Promise<void> => {
    if (!review || isSending) return;
    setSending(true);
    const sent = await inTurn(() => settle(commands.send(project, review.digest)));
    setSending(false);
    if (sent.status === "error") setRefusal(sent.error);
    else if (leave) closeDialogAnd(store, leave);
    else showDialog(store, { name: "sent", sent: sent.data.result });
  };
  const sendOnEnter = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !event.repeat && event.target === event.currentTarget) void send();
  };
  return (
    <Dialog
      title={leave ? "Send before you leave?" : "Send to agent"}
      description={
        leave
          ? "Your changes are saved, but the agent waits until you send them."
          : "The agent goes on from your answers as they are now."
      }
    >
      <Scrollable
        className="dialog-body review"
        aria-label="Review"
        aria-busy={!loaded}
        onKeyDown={sendOnEnter}
      >
        {refusal && (
          <Banner tone="bad" title="Nothing was sent">
            {causeOf(refusal)}
          </Banner>
        )}
        {loaded?.status === "error" && <ProblemText problem={loaded.error} />}
        {review && <Review review={review} />}
      </Scrollable>
      <div className="dialog-foot">
        {leave && <Button onClick={() => closeDialogAnd(store, leave)}>Leave unsent</Button>}
        {job && (
          <Button onClick={() => closeDialogAnd(store, () => press(job))}>{job.label}</Button>
        )}
        <Button onClick={() => showDialog(store, null)}>{leave ? "Stay" : "Not yet"}</Button>
        <Button
          tone="primary"
          shortcut="Enter"
          disabled={!review || isSending}
          onClick={() => void send()}
        >
          Send
        </Button>
      </div>
    </Dialog>
  );
}
