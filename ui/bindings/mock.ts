// A client for a host's own tests, with one project in memory and no Tauri. It keeps answers and
// settlements, and has none of the plugin's other rules.

import type * as api from "./index.js";

export { mockLayout } from "./layout.js";

export interface MockQuestion {
  id: string;
  title: string;
  choices?: string[];
  mustAnswer?: boolean;
  /** The text of a choice, or any other words. */
  answer?: string;
}

export type MockDecision = Pick<api.Decision, "id" | "title" | "decision" | "status">;

export interface MockClient {
  commands: typeof api.commands;
  events: typeof api.events;
  /** Each command that was called, by its name and with its arguments. */
  calls: [name: string, ...given: unknown[]][];
}

const NO_HANDOVER: api.Handover = { held: false, sent: null, received: null, taken_back: false };

function give(question: api.Question, { choices, text }: api.AnswerContent): api.Question {
  const ids = question.choices.filter((each) => choices.includes(each.text)).map(({ id }) => id);
  const open = ids.length === 0 && !text;
  return {
    ...question,
    open,
    answer: open ? null : { choices: ids, text, source: "chosen", by: null },
  };
}

function questionOf({
  id,
  title,
  choices = [],
  mustAnswer = false,
  answer = "",
}: MockQuestion): api.Question {
  const choice = (text: string, at: number): api.Choice => {
    const letter = String.fromCharCode(65 + at);
    return { id: letter, letter, text, description: "", is_other: false };
  };
  const question: api.Question = {
    ...{
      id,
      key: id,
      title,
      text: title,
      must_answer: mustAnswer,
      choices: choices.map(choice),
      open: true,
    },
    ...{ answer: null, recommendation: null, possible_answer: null, non_answer: null, draft: null },
    ...{ waiting_on: null, novelty: null, verdict: null, earlier_answer: null, line: 1 },
    ...{
      optional: false,
      multiple: false,
      defers: false,
      needs_attention: false,
      unconfirmed: false,
    },
    ...{
      sent: false,
      refinements: [],
      consolidated_from: [],
      replaces: [],
      context: "",
      remarks: "",
    },
  };
  return give(
    question,
    choices.includes(answer) ? { choices: [answer], text: "" } : { choices: [], text: answer },
  );
}

function decisionOf(given: MockDecision): api.Decision {
  return {
    ...{ ...given, key: given.id, subject: given.id, status_text: given.status, line: 1 },
    ...{
      section: "",
      original_question: "",
      implication: "",
      remarks: "",
      sources: [],
      answers: [],
    },
    ...{ questions: [], draft: null, dropped: null, reopened: null, was: null },
    ...{ answer_changed: false, settled_as_written: false, to_read: false },
  };
}

function fileOf(
  kind: api.Kind,
  questions: api.Question[],
  decisions: api.Decision[],
): api.FileView {
  const count = (holds: (question: api.Question) => boolean): number =>
    questions.filter(holds).length;
  const progress: api.Progress = {
    total: questions.length,
    answered: count((each) => !each.open),
    must_answer: count((each) => each.must_answer),
    open_must_answer: count((each) => each.must_answer && each.open),
    ...{ waiting: 0, autofilled: 0, needs_attention: 0 },
  };
  const document: api.Document = {
    kind,
    syntax: "json",
    sections: [{ id: "1", title: "", context: "", intro: "", questions }],
    flags: { scope_recommendation: { state: "off" }, contradictory_inputs: { state: "off" } },
    ...{ decisions, handover: NO_HANDOVER, title: "", intro: "", outro: "", scope_advice: "" },
    ...{ notes: [], removed_decisions: [], uncovered: [], diagnostics: [], unread: [] },
    ...{ asker: null, warning: null, error: null, mission: null, merge_conflict: null },
    ...{ undecodable: null, archived: false, draft: false },
  };
  return {
    ...{
      path: kind,
      name: kind,
      document,
      progress,
      section_progress: [progress],
      status_counts: [],
    },
    ...{ problem: null, journal_problem: null, evaluation_problem: null },
    ...{ is_shared: false, can_undo: false, can_redo: false },
    recovery: { dropped: [], conflicts: [], unmatched: [], drafts: [], disputes: [] },
  };
}

function viewOf(
  id: string,
  revision: number,
  questions: api.Question[],
  decisions: api.Decision[],
): api.ProjectView {
  const file = fileOf("clarifications", questions, []);
  const { progress } = file;
  const can_continue = progress.open_must_answer === 0;
  const ready = can_continue && decisions.every(({ status }) => status !== "needs-review");
  return {
    ...{ id, name: id, revision, listing: [] },
    files: {
      questions: [file],
      decisions: decisions.length > 0 ? fileOf("decisions", [], decisions) : null,
      ...{ plan: null, origin: null, has_mission_folder: false, warnings: [] },
    },
    check: {
      guards: { scope_recommendation: "off", contradictory_inputs: "off" },
      gate: "sufficient",
      action: "answer_questions",
      stage: "questions",
      mission: "none",
      ...{ ready, progress, blockers: [], stages: [], warnings: [], next_step: "" },
    },
    controls: {
      turn: "yours",
      group: "yours",
      agent: "not_running",
      ...{ can_continue, handover: NO_HANDOVER, sentence: "", buttons: [], contradictions: [] },
      ...{ scope_advice: null, has_unsent_work: false, can_undo: false, can_redo: false },
      ...{ undo_order: 0, redo_order: 0 },
      ...{ can_draft: false, can_run_jobs: false, can_approve_plan: false },
    },
  };
}

type Handlers = {
  [Name in keyof typeof api.commands]?: (
    ...given: Parameters<(typeof api.commands)[Name]>
  ) => unknown;
};

/** Any other command than those that the screens need for this gives an error. */
export function mockClient(
  given: { questions?: MockQuestion[]; decisions?: MockDecision[] } = {},
): MockClient {
  let questions = (given.questions ?? []).map(questionOf);
  let decisions = (given.decisions ?? []).map(decisionOf);
  let revision = 1;
  const listeners = new Set<(event: { payload: api.ProjectView }) => void>();
  const changed = (project: string): api.Changed<null> => {
    revision += 1;
    for (const tell of listeners)
      tell({ payload: viewOf(project, revision, questions, decisions) });
    return { result: null, revision };
  };
  const revise = (
    project: string,
    key: string,
    change: (old: api.Decision) => Partial<api.Decision>,
  ): api.Changed<null> => {
    decisions = decisions.map((each) => (each.key === key ? { ...each, ...change(each) } : each));
    return changed(project);
  };
  const handlers: Handlers = {
    findSkill: (skill) => skill,
    getProject: (project) => viewOf(project, revision, questions, decisions),
    getRecord: () => [],
    getPrecedents: () => [],
    keepDraft: () => null,
    keepSettlementDraft: () => null,
    answer: (project, _file, { key }, request) => {
      const reply = request.kind === "reply" ? request.reply : { choices: [], text: "" };
      questions = questions.map((each) => (each.key === key ? give(each, reply) : each));
      return changed(project);
    },
    settleDecision: (project, _file, key, words) =>
      revise(project, key, (old) => ({
        decision: words.decision ?? old.decision,
        implication: words.implication ?? old.implication,
        status: "revised",
        reopened: null,
      })),
    reopenDecision: (project, _file, key, reopened) =>
      revise(project, key, () => ({ status: "needs-review", reopened })),
  };
  const calls: MockClient["calls"] = [];
  const command =
    (name: keyof Handlers) =>
    async (...values: unknown[]): Promise<unknown> => {
      calls.push([name, ...values]);
      const handler = handlers[name] as ((...all: unknown[]) => unknown) | undefined;
      if (handler) return { status: "ok", data: handler(...values) };
      return { status: "error", error: { code: "refused", message: `the mock has no ${name}` } };
    };
  const event = (name: string): unknown => ({
    listen: async (tell: (event: { payload: api.ProjectView }) => void): Promise<() => void> => {
      if (name === "projectChanged") listeners.add(tell);
      return () => void listeners.delete(tell);
    },
  });
  const each = <T extends object>(make: (name: never) => unknown): T =>
    new Proxy({} as T, { get: (_, name) => make(name as never) });
  return { commands: each(command), events: each(event), calls };
}
