import type { ReactElement } from "react";
import type { Question } from "../backend";
import type { Tone } from "../components/Badge";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { baseName, inWords } from "../components/words";
import { confirm, offerOf, type Target } from "../state/edits";
import { useStore } from "../state/store";

const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

function lookOf(question: Question): [tone: Tone, title: string, button: string] {
  const earlier = question.earlier_answer;
  if (question.unconfirmed)
    return ["warn", "This was filled in outside Clarify. Is it your answer?", "Confirm"];
  if (question.possible_answer || !earlier)
    return ["warn", "The file has this text here. Is it your answer?", "Make it my answer"];
  const time = new Date(earlier.time);
  const when = Number.isNaN(time.getTime()) ? "before" : `on ${DATE.format(time)}`;
  const who = earlier.by ? `${earlier.by} answered this` : "This was answered";
  return ["accent", `${who} ${when}, in ${baseName(earlier.file)} (${earlier.id})`, "Use it again"];
}

/** An answer that Clarify will not take by itself, and that one key makes the person's own. */
export function Offer({
  target,
  isActive,
}: {
  target: Target;
  isActive: boolean;
}): ReactElement | null {
  const store = useStore();
  const offer = offerOf(target.question);
  if (!offer) return null;
  const [tone, title, label] = lookOf(target.question);
  const button = (
    <Button shortcut={isActive ? "Y" : undefined} onClick={() => confirm(store, target)}>
      {label}
    </Button>
  );
  return (
    <Banner tone={tone} title={title} actions={button}>
      {!target.question.unconfirmed && <p className="quoted">{inWords(offer)}</p>}
    </Banner>
  );
}
