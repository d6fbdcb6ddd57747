import type { DecisionStatus } from "../backend";
import type { Tone } from "../components/Badge";

export const STATUSES: Record<DecisionStatus, { tone: Tone; label: string }> = {
  "needs-review": { tone: "warn", label: "Needs review" },
  contradiction: { tone: "bad", label: "Contradiction" },
  "critical-gap": { tone: "bad", label: "Critical gap" },
  unknown: { tone: "neutral", label: "Unknown status" },
  missing: { tone: "neutral", label: "No status" },
  draft: { tone: "neutral", label: "Draft" },
  "conflict-resolved": { tone: "accent", label: "Conflict resolved" },
  revised: { tone: "good", label: "Revised" },
  resolved: { tone: "good", label: "Resolved" },
};

export const SENT_BACK: { tone: Tone; label: string } = { tone: "accent", label: "Sent back" };
