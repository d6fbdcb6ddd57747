import type { Group } from "../../backend";

/** In their order, each with whose move it is. */
export const GROUPS: Record<Group, { title: string; move: string; startsFolded?: boolean }> = {
  stalled: { title: "An agent waits for you", move: "Waits for you" },
  yours: { title: "Waiting for you", move: "Your move" },
  unattended: { title: "Sent, and the agent must be started", move: "Your move" },
  colleague: { title: "Waiting on a colleague", move: "Their move" },
  engineer: { title: "Waiting on an engineer", move: "Their move" },
  agent: { title: "Waiting on the agent", move: "Agent's move" },
  done: { title: "Done", move: "Done", startsFolded: true },
  put_away: { title: "Put away", move: "", startsFolded: true },
};
