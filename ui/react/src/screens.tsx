// The two screens as a host uses them.

import { ArrowLeft } from "lucide-react";
import { lazy, type ReactElement, type ReactNode, useLayoutEffect } from "react";
import { JobBanner } from "./alerts/JobBanner";
import type { Client, ProjectView } from "./backend";
import { Banner } from "./components/Banner";
import { Button } from "./components/Button";
import { ProblemText } from "./components/Details";
import { move } from "./cursor/move";
import { DecisionsPage } from "./decisions/DecisionsPage";
import { type Followed, useProjectStore } from "./hooks";
import { QuestionsPage } from "./questions/QuestionsPage";
import { Root, type Theme } from "./Root";
import {
  type App,
  closeDialogAnd,
  currentFile,
  type Powers,
  useShown,
  useStore,
} from "./state/store";

const Dialogs = lazy(() => import("./dialogs/Dialogs"));

type Home = "questions" | "decisions";

/** It stands outside the screen, so it keeps the host's styles and keys. */
type Slot = ReactNode | ((view: ProjectView, saved: Followed["saved"]) => ReactNode);

export interface ScreenProps extends Partial<Powers> {
  client: Client;
  /** An id from `commands.findSkill` or `commands.getInbox`. */
  project: string;
  readOnly?: boolean;
  /** False hides the follow-up questions, and keeps Autofill from them. */
  refinements?: boolean;
  /** Offers the buttons that run the person's assistant. They need the permission set `clarify:full`. */
  agent?: boolean;
  /** Takes the keyboard at once, rather than at the first click. */
  autoFocus?: boolean;
  theme?: Theme;
  /** `Figure` of `clarify-react/figures`. Without it, code and diagrams are plain text. */
  figure?: App["Figure"];
  header?: Slot;
  footer?: Slot;
  /** Enter was pressed, and nothing is left to answer or to settle. */
  onFinish?: () => void;
}

/** A link in one screen may lead to the other. */
function Pages({ view, home }: { view: ProjectView; home: Home }): ReactElement {
  const store = useStore();
  const [tab, file] = [useShown((state) => state.tab), useShown(currentFile)];
  return (
    <div className="screen">
      {tab !== home && (
        <div className="way-back">
          <Button
            tone="quiet"
            icon={ArrowLeft}
            onClick={() => move(store, { to: "tab", tab: home })}
          >
            Back to the {home}
          </Button>
        </div>
      )}
      <JobBanner project={view.id} />
      {tab === "decisions" ? (
        <DecisionsPage view={view} />
      ) : (
        <QuestionsPage key={file?.path} view={view} file={file} />
      )}
    </div>
  );
}

function Screen({
  home,
  client,
  project,
  theme,
  header,
  footer,
  ...options
}: ScreenProps & { home: Home }): ReactElement {
  const { readOnly = false, agent = false, autoFocus = false, onFinish, figure } = options;
  const {
    keepScope = true,
    goOnAfterError = true,
    editResolved = true,
    draftDecisions = true,
    refinements = true,
  } = options;
  const { store, view, problem, saved } = useProjectStore(client, project, home, !refinements);
  useLayoutEffect(
    () =>
      store.setState({
        isReadOnly: readOnly,
        hasAgent: agent,
        keepScope,
        goOnAfterError,
        editResolved,
        draftDecisions,
      }),
    [store, readOnly, agent, keepScope, goOnAfterError, editResolved, draftDecisions],
  );
  useLayoutEffect(() => {
    if (autoFocus) store.hasKeys = true;
  }, [store, autoFocus]);
  useLayoutEffect(() => {
    store.app.Figure = figure;
    store.app.finish = () => {
      onFinish?.();
      return onFinish !== undefined;
    };
  }, [store, onFinish, figure]);
  const fill = (slot: Slot): ReactNode =>
    typeof slot === "function" ? view && slot(view, saved) : slot;
  return (
    <>
      {fill(header)}
      <Root
        key={project + refinements}
        store={store}
        theme={theme}
        dialogs={<Dialogs />}
        wayBack="Try again"
        goBack={() => closeDialogAnd(store, () => move(store, { to: "tab", tab: home }))}
      >
        {view && <Pages view={view} home={home} />}
        {!view && problem && (
          <div className="page">
            <Banner tone="bad" title={`The ${home} cannot be shown`}>
              <ProblemText problem={problem} />
            </Banner>
          </div>
        )}
      </Root>
      {fill(footer)}
    </>
  );
}

export function Questions(props: ScreenProps): ReactElement {
  return <Screen home="questions" {...props} />;
}

export function Decisions(props: ScreenProps): ReactElement {
  return <Screen home="decisions" {...props} />;
}
