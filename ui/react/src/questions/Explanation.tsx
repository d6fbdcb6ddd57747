import { X } from "lucide-react";
import type { ReactElement, SubmitEvent } from "react";
import { Banner } from "../components/Banner";
import { Button, IconButton } from "../components/Button";
import { Markdown } from "../components/Markdown";
import { causeOf, nameOf } from "../components/words";
import { closeExplanation, explain, useExplanation } from "../state/explanations";
import { useStore } from "../state/store";
import type { Target } from "./answers";

export function Explanation({ target }: { target: Target }): ReactElement | null {
  const store = useStore();
  const explanation = useExplanation(target);
  if (!explanation) return null;
  const { ask, outcome } = explanation;
  const close = (): void => void closeExplanation(store, target);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    explain(store, target, String(new FormData(event.currentTarget).get("ask")).trim() || ask);
    event.currentTarget.reset();
  };
  const hasFailed = outcome?.status === "error";
  return (
    <Banner
      tone={hasFailed ? "bad" : "neutral"}
      isBusy={!outcome}
      title={
        hasFailed
          ? "It was not explained"
          : (ask ?? (outcome ? "Your assistant explains" : "Asking your assistant…"))
      }
      actions={
        outcome ? (
          <IconButton label="Close the explanation" icon={X} onClick={close} />
        ) : (
          <Button onClick={close}>Cancel</Button>
        )
      }
    >
      {outcome?.status === "ok" && <Markdown text={outcome.data} />}
      {outcome?.status === "error" && <p>{causeOf(outcome.error)}</p>}
      <form className="actions" onSubmit={submit}>
        <input
          name="ask"
          type="text"
          dir="auto"
          autoComplete="off"
          aria-label={`Your own question about ${nameOf(target.question.id)}`}
          placeholder="Ask a question of your own"
        />
        <Button type="submit">{hasFailed ? "Try again" : "Ask"}</Button>
      </form>
    </Banner>
  );
}
