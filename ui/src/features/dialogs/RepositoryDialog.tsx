import { Banner, Button, Dialog, sentence, settle, showDialog, tell } from "clarify-react/app";
import { type ReactElement, type SubmitEvent, useState } from "react";
import { commands, type Problem } from "../../backend";
import { showInbox } from "../../state/opening";
import { store } from "../../state/store";

/** With `address`, that one is watched already, and its host wants a login. */
export function RepositoryDialog({ address }: { address?: string }): ReactElement {
  const [problem, setProblem] = useState<Problem>();
  const [asksLogin, setAsksLogin] = useState(address !== undefined);
  const [isBusy, setBusy] = useState(false);
  const submit = async (event: SubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string): string => String(form.get(name) ?? "");
    const login = field("password")
      ? { name: field("user").trim(), password: field("password") }
      : null;
    setBusy(true);
    const added = await settle(commands.addRemote(field("address"), login));
    setBusy(false);
    if (added.status === "ok") {
      showDialog(store, null);
      if (!address) showInbox();
      tell(store, { message: `The questions of ${added.data.name} come here from now on.` });
      return;
    }
    const wantsLogin = added.error.code === "login";
    // The login that git has may be another account's.
    setAsksLogin(asksLogin || wantsLogin || added.error.code === "refused");
    setProblem(wantsLogin && !asksLogin ? undefined : added.error);
  };
  return (
    <Dialog
      title={address ? "Sign in" : "Add a repository"}
      description="Questions from its branches come into your inbox, and Send pushes your answers."
    >
      <form onSubmit={(event) => void submit(event)} aria-busy={isBusy}>
        <div className="dialog-body form">
          <label htmlFor="address">Its address, a pull request’s link, or your invitation</label>
          <input
            id="address"
            name="address"
            type="text"
            required
            autoComplete="off"
            spellCheck={false}
            readOnly={address !== undefined}
            defaultValue={address}
            placeholder="https://github.com/acme/shop"
          />
          {asksLogin && (
            <>
              <label htmlFor="user">Your name on that host</label>
              <input id="user" name="user" type="text" autoComplete="off" ref={focusOnce} />
              <label htmlFor="password">Your password or access token</label>
              <input id="password" name="password" type="password" autoComplete="off" />
              <p className="muted small">
                Clarify hands it to git, and does not store it. GitHub wants a token that may read
                and write the repository’s contents.
              </p>
            </>
          )}
          {problem && (
            <Banner tone="bad" title="That did not work">
              <p>{sentence(problem.message)}</p>
            </Banner>
          )}
        </div>
        <div className="dialog-foot">
          <Button onClick={() => showDialog(store, null)}>Cancel</Button>
          <Button tone="primary" type="submit" disabled={isBusy}>
            {isBusy ? "Fetching…" : asksLogin ? "Sign in" : "Add"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

function focusOnce(field: HTMLInputElement | null): void {
  field?.focus();
}
