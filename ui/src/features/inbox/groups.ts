import type { Group } from "../../backend";

/** Whose move it is, in each group. */
export const GROUPS: Record<Group, { move: string; startsFolded?: boolean }> = {
  stalled: { move: "Waits for you" },
  yours: { move: "Your move" },
  unattended: { move: "Your move" },
  colleague: { move: "Their move" },
  engineer: { move: "Their move" },
  agent: { move: "Agent's move" },
  done: { move: "Done", startsFolded: true },
  put_away: { move: "", startsFolded: true },
};
