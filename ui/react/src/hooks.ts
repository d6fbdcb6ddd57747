// A project's live state and what a person can do to it, for a host that draws its own screens.

import { useEffect, useMemo, useState } from "react";
import { useStore as useZustand } from "zustand";
import {
  type AnswerContent,
  type Choice,
  type Client,
  type Decision,
  type Problem,
  type ProjectView,
  type Question,
  type Settlement,
  settle,
} from "./backend";
import { entryOf, give, NOTHING, saveTyped, type } from "./cards/entries";
import type { Tab } from "./cursor/cursor";
import { move } from "./cursor/move";
import { reopen, settleWith } from "./decisions/cards";
import { pick, questionCard, replying, shownReply } from "./questions/answers";
import { follow } from "./state/follow";
import { afterRest } from "./state/queue";
import { asShown } from "./state/refinements";
import { rowsOf } from "./state/rows";
import { saved } from "./state/saved";
import { currentFile, newStore, type Store } from "./state/store";

const SAVE_DELAY_MS = 700;

export interface Followed {
  /** Null until it has been read. */
  view: ProjectView | null;
  /** Why it could not be read, or why the last change failed. */
  problem: Problem | undefined;
  /** Saves what is being typed, and gives the project once that is stored. Null where it is not. */
  saved: () => Promise<ProjectView | null>;
}

/** A store of its own that follows one project. */
export function useProjectStore(
  client: Client,
  project: string,
  tab: Tab,
  hidesRefinements = false,
): Followed & { store: Store } {
  const { commands, events } = client;
  // biome-ignore lint/correctness/useExhaustiveDependencies: nothing of one project may show in the next
  const store = useMemo(
    () => newStore({ commands, events }, { hidesRefinements }),
    [commands, events, project, hidesRefinements],
  );
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    let isWanted = true;
    store.isLeft = false;
    const following = settle<() => void>(follow(store).then((data) => ({ status: "ok", data })));
    void following.then(async (listening) => {
      const outcome =
        listening.status === "ok" ? await settle(store.commands.getProject(project)) : listening;
      if (!isWanted) return;
      setProblem(outcome.status === "error" ? outcome.error : undefined);
      if (outcome.status === "error") return;
      const { undo_order, redo_order } = outcome.data.controls;
      store.undoFloor = Math.max(undo_order, redo_order);
      move(store, { to: "project", view: asShown(store, outcome.data), tab });
    });
    return () => {
      isWanted = false;
      store.isLeft = true;
      saveTyped(store);
      void following.then((listening) => listening.status === "ok" && listening.data());
    };
  }, [store, project, tab]);
  const failure = useZustand(store, (state) => state.toast?.problem);
  const view = useZustand(store, (state) => state.view);
  return { store, view, problem: problem ?? failure, saved: () => saved(store) };
}

export function useProject(client: Client, project: string): Omit<Followed, "saved"> {
  const { view, problem } = useProjectStore(client, project, "questions");
  return { view, problem };
}

export interface LiveQuestion {
  question: Question;
  /** What the person has given, also while it is being saved. */
  reply: AnswerContent;
  /** Why that was not saved. */
  problem: Problem | undefined;
  pick: (choice: Choice) => void;
  /** For each keystroke of the note or the own words. It is saved after a pause. */
  type: (text: string) => void;
  accept: () => void;
  clear: () => void;
}

/** Parents first, each before its follow-ups. */
export function useQuestions(
  client: Client,
  project: string,
): Followed & { questions: LiveQuestion[] } {
  const { store, ...followed } = useProjectStore(client, project, "questions");
  const state = useZustand(store);
  const { path: file = "", document } = currentFile(state) ?? {};
  const questions = rowsOf(document).map(({ question }): LiveQuestion => {
    const target = { project, file, question };
    const card = questionCard(store, target);
    const entry = entryOf(state, card);
    const reply = shownReply(question, entry?.reading);
    return {
      question,
      reply,
      problem: entry?.problem,
      pick: (choice) => pick(store, target, choice),
      type: (text) => {
        const reading = replying(store, target, { ...reply, text });
        type(store, card, card.spell(reading.reply), reading);
        afterRest(store, "typing", SAVE_DELAY_MS, () => saveTyped(store));
      },
      accept: () => card.recommended && give(store, card, card.recommended),
      clear: () => give(store, card, replying(store, target, NOTHING)),
    };
  });
  return { ...followed, questions };
}

export interface LiveDecision {
  decision: Decision;
  settle: (words: Settlement) => Promise<void>;
  /** With a reason, it is sent back to the agent. */
  reopen: (reason: string) => Promise<void>;
}

export function useDecisions(
  client: Client,
  project: string,
): Followed & { decisions: LiveDecision[] } {
  const { store, ...followed } = useProjectStore(client, project, "decisions");
  const { path = "", document } = followed.view?.files.decisions ?? {};
  const decisions = (document?.decisions ?? []).map(
    (decision): LiveDecision => ({
      decision,
      settle: (words) => settleWith(store, path, decision, words),
      reopen: (reason) => reopen(store, path, decision, reason),
    }),
  );
  return { ...followed, decisions };
}
