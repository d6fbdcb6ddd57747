import { attempt, Banner, Button, move } from "clarify-react/app";
import type { ReactElement, SubmitEvent } from "react";
import { commands } from "../../backend";
import { store, useApp } from "../../state/store";

async function saveName(event: SubmitEvent<HTMLFormElement>): Promise<void> {
  event.preventDefault();
  const name = String(new FormData(event.currentTarget).get("name"));
  if (!(await attempt(store, "Your name was not saved.", commands.setName(name)))) return;
  useApp.setState({ guessedName: null });
  move(store, { to: "again" });
}

/** What the app has to say on any screen. It takes no key from whoever is answering. */
export function AppNotices(): ReactElement {
  const cause = useApp((state) => state.inbox?.polling);
  const guessedName = useApp((state) => state.guessedName);
  return (
    <div className="job">
      {guessedName !== null && (
        <form className="naming actions wrapping" onSubmit={(event) => void saveName(event)}>
          <label htmlFor="own-name">Which name should go with your answers?</label>
          <input id="own-name" name="name" type="text" required defaultValue={guessedName} />
          <Button type="submit">Save</Button>
        </form>
      )}
      {cause && (
        <Banner tone="neutral" title="Changes may take a few seconds to show">
          <p>Clarify is checking for them at intervals, because {cause}.</p>
        </Banner>
      )}
    </div>
  );
}
