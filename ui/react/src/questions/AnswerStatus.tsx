import {
  Check,
  CircleAlert,
  CircleHelp,
  Clock,
  FileText,
  type LucideIcon,
  PencilLine,
  UserCheck,
  WandSparkles,
} from "lucide-react";
import type { ReactElement } from "react";
import type { AnswerSource, Question } from "../backend";
import type { Entry } from "../cards/card";
import type { Tone } from "../components/Badge";
import { guessOf } from "./answers";

type Status = [icon: LucideIcon, tone: Tone, words: string];

const SOURCES: Record<AnswerSource, Status> = {
  chosen: [Check, "good", "Saved"],
  accepted: [Check, "good", "Saved · accepted"],
  autofilled: [WandSparkles, "warn", "Saved · autofilled"],
  file: [FileText, "neutral", "Answered outside Clarify"],
  colleague: [UserCheck, "good", "From a colleague"],
};

function statusOf(question: Question, entry: Entry | undefined): Status | undefined {
  if (entry?.status === "failed") return [CircleAlert, "bad", "Not saved"];
  if (entry?.status === "saving") return [PencilLine, "neutral", "Saving…"];
  if (
    entry ? entry.status === "typing" && entry.reading.says : question.draft && !guessOf(question)
  )
    return [PencilLine, "neutral", "Not saved yet"];
  if (question.waiting_on !== null)
    return [Clock, "warn", `Waiting on ${question.waiting_on || "someone"}`];
  if (question.non_answer) return [CircleHelp, "warn", "Saved · not an answer"];
  if (question.unconfirmed) return [FileText, "warn", "Not confirmed"];
  if (question.answer && question.open) return [PencilLine, "warn", "Still needs your words"];
  if (question.answer?.source === "colleague" && question.answer.by)
    return [UserCheck, "good", `From ${question.answer.by}`];
  if (question.answer?.source === "chosen" && question.answer.by)
    return [Check, "good", `Saved · ${question.answer.by}`];
  return question.answer ? SOURCES[question.answer.source] : undefined;
}

/** Whether the answer is saved, and who gave it. */
export function AnswerStatus({
  question,
  entry,
}: {
  question: Question;
  entry: Entry | undefined;
}): ReactElement {
  const [Icon, tone, words] = statusOf(question, entry) ?? [];
  return (
    <span className="status" data-tone={tone} title={words}>
      {Icon && <Icon size={13} aria-hidden />}
      <span>{words}</span>
    </span>
  );
}
