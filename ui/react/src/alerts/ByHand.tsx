import { Copy } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { RoundProgress } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { attempt, copy } from "../state/actions";
import { closeJob } from "../state/jobs";
import { type Job, useStore } from "../state/store";

interface Props {
  project: string;
  job: Job;
  asking: RoundProgress;
}

/** With no assistant set up, the person carries the prompt to any chat, and its reply back. */
export function ByHand({ project, job, asking: { prompt, section, cause } }: Props): ReactElement {
  const store = useStore();
  const [reply, setReply] = useState("");
  const cancel = (): void => {
    closeJob(store, project);
    void store.commands.cancelRound(project);
  };
  const choose = (): void => {
    cancel();
    store.app.chooseAgent?.(job.again);
  };
  const use = (): void => {
    void attempt(store, "The reply was not taken.", store.commands.replyToStep(project, reply));
    setReply("");
  };
  return (
    <Banner
      tone={cause ? "warn" : "accent"}
      title={section ? `${job.title}: ${section}` : job.title}
    >
      <p>
        {cause
          ? `That reply cannot be used: ${cause}. Paste all of it, or copy the prompt again.`
          : "Paste the prompt into any chat, and its whole reply here. The prompt has your questions and answers."}
      </p>
      <textarea
        aria-label="The chat's reply"
        placeholder="The chat's reply"
        rows={2}
        value={reply}
        onChange={(event) => setReply(event.target.value)}
      />
      <div className="actions wrapping">
        <Button icon={Copy} onClick={() => void copy(store, prompt ?? "", "The prompt is copied.")}>
          Copy the prompt
        </Button>
        <Button tone="primary" disabled={!reply.trim()} onClick={use}>
          Use this reply
        </Button>
        {store.app.chooseAgent && (
          <Button tone="quiet" onClick={choose}>
            Use an installed assistant
          </Button>
        )}
        <Button tone="quiet" onClick={cancel}>
          Cancel
        </Button>
      </div>
    </Banner>
  );
}
