import type { AnswerContent, Problem } from "../backend";

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Files number a follow-up to Q22 as R22.1, which tells a person nothing. */
export function nameOf(id: string): string {
  return id.replace(/^R(?=\d+\.\d)/, "Follow-up ");
}

/** One line, without the commonest Markdown marks. */
export function plain(markdown: string): string {
  return markdown
    .replace(/\[([^\][]+)\]\([^()\s]+\)/g, "$1")
    .replace(/\*\*|`/g, "")
    .replace(/\s+/g, " ");
}

export function wordsOf(search: string): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean);
}

export function inWords(reply: AnswerContent | null): string {
  const words = [reply?.choices.join("; "), reply?.text].filter(Boolean).join(" — ");
  return words || "No answer";
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) || path;
}

/** Many files share a name, so a file's comes with its project's. */
export function placeName(path: string): string {
  const parts = path.split(/[/\\]/).filter((part) => part !== "context" && part !== ".mission");
  return /\.(md|json)$/.test(path) ? parts.slice(-2).join(" / ") : baseName(path);
}

/** Chinese, Japanese and Korean share characters, and draw them differently. */
export function languageOf(text: string): string | undefined {
  if (/\p{Script=Hangul}/u.test(text)) return "ko";
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)) return "ja";
  return /\p{Script=Han}/u.test(text) ? "zh" : undefined;
}

/** By most of its words, since Arabic or Hebrew often begins with a product's Latin name. */
export function directionOf(text: string): "rtl" | "ltr" {
  const backwards = text.match(/[\p{Script=Arabic}\p{Script=Hebrew}]+/gu)?.length ?? 0;
  return backwards > 0 && 2 * backwards >= (text.match(/[\p{L}\p{M}]+/gu)?.length ?? 0)
    ? "rtl"
    : "ltr";
}

const CAUSES: Partial<Record<Problem["code"], string>> = {
  not_found: "It is not there any more. It may have been moved or deleted.",
  limit: "It is larger than Clarify can handle.",
  unreadable: "It is damaged or unfinished. The agent may still be writing it.",
  encoding: "The file is in an old text encoding. Open it in an editor, and save it as UTF-8.",
  question_changed:
    "The agent changed this question. Your text is kept, so you can put it under another.",
  out_of_scope: "It is outside the folders that you opened.",
  merge_conflict: "Git's conflict markers are still in the file. Finish the merge first.",
  read_only: "The file is read-only.",
  busy: "Another program is still working on it. Try again in a moment.",
  journal: "It was not kept, because Clarify cannot use its journal of your answers.",
  io: "The computer reported a problem. The disk may be full, or access may be denied.",
};

export function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}${words.endsWith(".") ? "" : "."}`;
}

/** The message without the file's name and line. */
export function ownCause({ message }: Problem): string {
  return sentence(message.replace(/^(\S+\.(md|json)|Questions|Decisions): (line \d+: )?/, ""));
}

/** The cause in plain words. A refusal's own message is plain already. */
export function causeOf(problem: Problem): string {
  return CAUSES[problem.code] ?? ownCause(problem);
}

/** Empty for a time that cannot be read. */
export function dayOf(time: string | null): string {
  const date = new Date(time ?? "");
  return Number.isNaN(date.getTime()) ? "" : date.toLocaleDateString("en", { dateStyle: "medium" });
}
