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
import type { Tone } from "../components/Badge";
import { type Edit, isGuess } from "../state/edits";

type Status = [icon: LucideIcon, tone: Tone, words: string];

const SOURCES: Record<AnswerSource, Status> = {
  chosen: [Check, "good", "Saved · you"],
  accepted: [Check, "good", "Saved · accepted"],
  autofilled: [WandSparkles, "warn", "Saved · autofilled"],
  file: [FileText, "neutral", "Found in the file"],
  colleague: [UserCheck, "good", "From a colleague"],
};

function statusOf(question: Question, edit: Edit | undefined): Status | undefined {
  if (edit?.status === "failed") return [CircleAlert, "bad", "Not saved"];
  if (edit?.status === "typing" || edit?.status === "saving")
    return [PencilLine, "neutral", "Saving…"];
  if (question.draft && !isGuess(question) && edit?.status !== "saved")
    return [PencilLine, "warn", "Not saved yet"];
  if (question.waiting_on !== null)
    return [Clock, "warn", `Waiting on ${question.waiting_on || "someone"}`];
  if (question.non_answer) return [CircleHelp, "warn", "Saved · not an answer"];
  if (question.answer && question.open) return [PencilLine, "warn", "Still needs your words"];
  if (question.unconfirmed) return [FileText, "warn", "Not confirmed"];
  if (question.answer?.source === "colleague" && question.answer.by)
    return [UserCheck, "good", `From ${question.answer.by}`];
  return question.answer ? SOURCES[question.answer.source] : undefined;
}

/** Whether the answer is saved, and who gave it. */
export function AnswerStatus({
  question,
  edit,
}: {
  question: Question;
  edit: Edit | undefined;
}): ReactElement {
  const [Icon, tone, words] = statusOf(question, edit) ?? [];
  return (
    <span className="status" data-tone={tone} title={words}>
      {Icon && <Icon size={13} aria-hidden />}
      <span>{words}</span>
    </span>
  );
}
