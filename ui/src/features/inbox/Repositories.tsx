import {
  attempt,
  Banner,
  Button,
  IconButton,
  plural,
  sentence,
  showDialog,
  tell,
} from "clarify-react/app";
import { GitBranch, RefreshCw, X } from "lucide-react";
import type { ReactElement } from "react";
import { commands, type Remote } from "../../backend";
import { store } from "../../state/store";

export function addRepository(): void {
  showDialog(store, { name: "repository" });
}

function lookNow(): void {
  void attempt(store, "The repositories could not be read.", commands.syncRemotes());
}

async function remove(address: string, name: string): Promise<void> {
  const removed = await attempt(store, "It could not be removed.", commands.removeRemote(address));
  if (removed === undefined) return;
  const run = (): unknown => attempt(store, "It was not added.", commands.addRemote(address, null));
  tell(store, {
    message: `${name} is removed. Your answers are kept.`,
    action: { label: "Undo", run },
  });
}

/** Above the rows, since those may be out of date. */
export function RepositoryProblems({ remotes }: { remotes: Remote[] }): ReactElement[] {
  return remotes.flatMap(({ repository: address, name, problem }) => {
    if (!problem) return [];
    const wantsLogin = problem.code === "login";
    return (
      <Banner key={address} tone="warn" title={`${name} is not up to date`}>
        <p>{wantsLogin ? "Its host wants you to sign in." : sentence(problem.message)}</p>
        <div className="actions">
          {wantsLogin ? (
            <Button onClick={() => showDialog(store, { name: "repository", address })}>
              Sign in
            </Button>
          ) : (
            <Button onClick={lookNow}>Try again</Button>
          )}
        </div>
      </Banner>
    );
  });
}

export function Repositories({ remotes }: { remotes: Remote[] }): ReactElement | null {
  if (remotes.length === 0) return null;
  return (
    <section className="places">
      <h2 className="eyebrow">Repositories</h2>
      <ul>
        {remotes.map(({ repository, name, waiting }) => (
          <li key={repository} className="place">
            <GitBranch size={15} aria-hidden />
            <span>{name}</span>
            <span className="muted clipped">
              {waiting > 0 ? `${plural(waiting, "Send")} not pushed yet` : repository}
            </span>
            <IconButton label={`Look for news in ${name}`} icon={RefreshCw} onClick={lookNow} />
            <IconButton
              label={`Remove ${name}`}
              icon={X}
              onClick={() => void remove(repository, name)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
