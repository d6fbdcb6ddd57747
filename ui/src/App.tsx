import { closeDialogAnd, move, Root, useShown } from "clarify-react/app";
import type { ReactElement } from "react";
import { Inbox } from "./features/inbox/Inbox";
import { Welcome } from "./features/inbox/Welcome";
import { Project } from "./features/project/Project";
import { store, useApp } from "./state/store";

function Screen(): ReactElement {
  const view = useShown((state) => state.view);
  const inbox = useApp((state) => (view ? null : state.inbox));
  if (view) return <Project key={view.id} view={view} />;
  if (!inbox)
    return (
      <main className="loading" aria-busy>
        Opening your projects…
      </main>
    );
  const { roots, remotes, projects } = inbox;
  return roots.length + remotes.length + projects.length > 0 ? (
    <Inbox inbox={inbox} />
  ) : (
    <Welcome />
  );
}

function backToInbox(): void {
  closeDialogAnd(store, () => move(store, { to: "project", view: null }));
  useApp.setState({ query: "" });
}

export function App(): ReactElement {
  const later = useApp((state) => state.later);
  return (
    <Root
      store={store}
      dialogs={later && <later.Dialogs />}
      wayBack="Back to the inbox"
      goBack={backToInbox}
    >
      <Screen />
    </Root>
  );
}
