// What the first screen does without. It is loaded once that is painted.

export { DecisionsPage } from "clarify-react/app";
export { Dialogs } from "./features/dialogs/Dialogs";
export { History } from "./features/history/History";
export { Plan } from "./features/plan/Plan";
