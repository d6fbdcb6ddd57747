import {
  Banner,
  Button,
  causeOf,
  closeDialogAnd,
  Dialog,
  inTurn,
  Lines,
  move,
  ProblemText,
  Scrollable,
  settle,
  showDialog,
  TextList,
  useLoaded,
  useShown,
} from "clarify-react/app";
import { type KeyboardEvent, type ReactElement, useCallback, useState } from "react";
import { commands, type Problem, type Reviewed, type SendReview } from "../../backend";
import { store } from "../../state/store";

type Group = [title: string, questions: Reviewed[], outcome: (question: Reviewed) => string];

function groupsOf(review: SendReview): Group[] {
  const said = ({ answer, was }: Reviewed): string =>
    was ? `${was} → ${answer ?? "no answer"}` : (answer ?? "");
  const isNew = ({ key }: Reviewed): boolean =>
    !review.corrections.some((each) => each.key === key);
  const groups: Group[] = [
    ["Guards that the agent removed", review.lowered, said],
    ["Changed since you sent it. The agent is told so", review.corrections, said],
    [
      "Still open",
      review.open.filter(({ key }) => !review.waiting.some((each) => each.key === key)),
      ({ must_answer }) => (must_answer ? "Must be answered" : "Goes without an answer"),
    ],
    ["Waiting on a colleague", review.waiting, ({ who }) => who || "Someone"],
    ["Typed, but not saved, so not sent", review.unsaved, said],
    ["You could not answer", review.non_answers, said],
    [
      "Filled in by someone else",
      review.by_others.filter(isNew),
      (each) => `${each.who ?? "Outside Clarify"}: ${said(each)}`,
    ],
    ["Autofilled", review.autofilled.filter(isNew), said],
    ["Not sent before in these words", review.changed, said],
    ["Your answers", review.answers, said],
  ];
  return groups.filter(([, questions]) => questions.length > 0);
}

function Review({ review }: { review: SendReview }): ReactElement {
  const groups = groupsOf(review);
  const { still_blocked, warnings } = review;
  const [readers, ...replaced] = review.sharing;
  return (
    <>
      {still_blocked.length > 0 && (
        <Banner tone="warn" title="The agent will still be blocked">
          <TextList items={still_blocked} />
        </Banner>
      )}
      {replaced.length > 0 && (
        <Banner tone="warn" title="This replaces another Send">
          <TextList items={replaced} />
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
      {groups.length === 0 && <p>Nothing has changed since you last sent.</p>}
      {readers && <p className="muted small">{readers}</p>}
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
  const send = async (): Promise<void> => {
    if (!review || isSending) return;
    setSending(true);
    const sent = await inTurn(store, () => settle(commands.send(project, review.digest)));
    setSending(false);
    if (sent.status === "error") setRefusal(sent.error);
    else {
      const { pushed, comment } = sent.data.result;
      const stay = (): void => {
        move(store, { to: "nowhere" });
        if (comment) showDialog(store, { name: "comment", ...comment });
      };
      // Whoever leaves now would not learn that it waits, or how to wake the agent.
      closeDialogAnd(store, (pushed === null && leave) || stay);
    }
  };
  // Whoever goes on typing after their last answer has not seen this, and Enter ends their words.
  const [stray, setStray] = useState<"typing" | "ended">();
  const sendOnEnter = (event: KeyboardEvent): void => {
    if (event.repeat || event.target !== event.currentTarget) return;
    if (event.key === "Enter") {
      if (stray === "typing") setStray("ended");
      else void send();
    } else if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) setStray("typing");
  };
  return (
    <Dialog
      title={leave ? "Send before you leave?" : "Send to the agent"}
      description={
        leave
          ? "Your changes are saved, but the agent waits until you send them."
          : "The agent goes on from what is here now, and from nothing else."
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
        {stray && (
          <Banner tone="warn" title="What you just typed is part of no answer">
            <p>Choose “{leave ? "Stay" : "Not yet"}” to go back to your answers.</p>
          </Banner>
        )}
        {loaded?.status === "error" && <ProblemText problem={loaded.error} />}
        {review && <Review review={review} />}
      </Scrollable>
      <div className="dialog-foot">
        {leave && <Button onClick={() => closeDialogAnd(store, leave)}>Leave unsent</Button>}
        <Button onClick={() => showDialog(store, null)}>{leave ? "Stay" : "Not yet"}</Button>
        <Button
          tone="primary"
          shortcut="Enter"
          disabled={!review || isSending}
          onClick={() => void send()}
        >
          {isSending && view?.files.origin ? "Pushing…" : "Send"}
        </Button>
      </div>
    </Dialog>
  );
}
