export type { Client, Problem, ProjectView } from "./backend";
export {
  type Followed,
  type LiveDecision,
  type LiveQuestion,
  useDecisions,
  useProject,
  useQuestions,
} from "./hooks";
export type { Theme } from "./Root";
export { Decisions, Questions, type ScreenProps } from "./screens";
