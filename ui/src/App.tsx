import { lazy, type ReactElement, Suspense, useEffect, useState } from "react";
import { ErrorBoundary } from "./components/ErrorBoundary";
import { Toasts } from "./components/Toasts";
import { Inbox } from "./features/inbox/Inbox";
import { Welcome } from "./features/inbox/Welcome";
import { Project } from "./features/project/Project";
import { useApp } from "./state/store";

const Dialogs = lazy(() => import("./features/dialogs/Dialogs"));

function Screen(): ReactElement {
  const inbox = useApp((state) => (state.view ? null : state.inbox));
  const view = useApp((state) => state.view);
  if (view) return <Project key={view.id} view={view} />;
  if (!inbox)
    return (
      <main className="loading" aria-busy>
        Opening your projects…
      </main>
    );
  return inbox.roots.length > 0 ? <Inbox inbox={inbox} /> : <Welcome />;
}

export function App(): ReactElement {
  const hasStarted = useApp((state) => state.inbox !== null);
  const [isPainted, setPainted] = useState(false);
  // The dialogs' code loads after the first screen, and before anyone can ask for one.
  useEffect(() => {
    if (hasStarted) requestAnimationFrame(() => setTimeout(() => setPainted(true), 50));
  }, [hasStarted]);
  return (
    <ErrorBoundary
      wayBack="Back to the inbox"
      goBack={() =>
        useApp.setState({ view: null, active: null, query: "", dialog: null, toast: null })
      }
    >
      <Screen />
      <Suspense>{isPainted && <Dialogs />}</Suspense>
      <Toasts />
    </ErrorBoundary>
  );
}
