// The sample files' paths, and texts that many tests start from.

export const BILLING = "subscription-billing/context/clarifications.md";
export const RETURNS = "warehouse-returns/context/clarifications.json";
export const DECISIONS = "support-routing/context/decisions.md";
export const MISSION = "audit-export/.mission/mission.md";
export const PLAN = "audit-export/.mission/plan.json";

/** A question with no answer. `more` stands between its choices and its answer's line. */
export function question(heading: string, text: string, choices: string[], more = ""): string {
  const lines = choices.map((choice, at) => `${String.fromCharCode(65 + at)}. ${choice}\n`);
  return `### ${heading}\n${text}\n\n${lines.join("")}\n${more}**Answer:**\n\n`;
}

export const KITES_FILE = "kites/clarifications.md";
/** Two questions that need no answer, so that only a lost one blocks for long. */
export const KITES =
  question("Q1: Sail", "Which sail?", ["Paper", "Nylon", "Silk"]) +
  question("Q2: Tail", "Which tail?", ["Short", "Long"]);

export const DEALS_FILE = "deals/clarifications.md";
/** Its first question must be answered. */
export const DEALS = [
  "---\npriority_questions: [Q1]\n---\n",
  question("Q1: Approver", "Who approves a discount?", ["Sales", "Finance", "Legal", "Nobody"]),
  question(
    "Q2: Ceiling",
    "How large may it be?",
    ["Ten percent", "Any size"],
    "**Recommendation:** A\n\n",
  ),
  question("Q3: Renewals", "Does it carry over?", ["Yes", "No"]),
].join("");

/** An AI-DLC file with one question. */
export function stage(title: string, answer = ""): string {
  return `# ${title}\n\n## Question 1\nWhich colour for ${title}?\n\nA) Red\nB) Blue\n\n[Answer]:${answer}\n`;
}
