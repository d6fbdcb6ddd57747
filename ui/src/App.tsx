import { Root } from "clarify-react/Root";
import { useShown } from "clarify-react/state/store";
import { lazy, type ReactElement } from "react";
import { Inbox } from "./features/inbox/Inbox";
import { Welcome } from "./features/inbox/Welcome";
import { Project } from "./features/project/Project";
import { store, useInbox } from "./state/store";

const Dialogs = lazy(() => import("./features/dialogs/Dialogs"));

function Screen(): ReactElement {
  const view = useShown((state) => state.view);
  const inbox = useInbox((state) => (view ? null : state.inbox));
  if (view) return <Project key={view.id} view={view} />;
  if (!inbox)
    return (
      <main className="loading" aria-busy>
        Opening your projects…
      </main>
    );
  return inbox.roots.length + inbox.projects.length > 0 ? <Inbox inbox={inbox} /> : <Welcome />;
}

function backToInbox(): void {
  store.setState({ view: null, active: null, dialog: null, toast: null });
  useInbox.setState({ query: "" });
}

export function App(): ReactElement {
  const hasStarted = useInbox((state) => state.inbox !== null);
  return (
    <Root
      store={store}
      dialogs={hasStarted && <Dialogs />}
      wayBack="Back to the inbox"
      goBack={backToInbox}
    >
      <Screen />
    </Root>
  );
}
