import { Copy, FileDown } from "lucide-react";
import { type ReactElement, useCallback, useId, useState } from "react";
import type { Colleague, HandingOff, ProjectView } from "../backend";
import { Button } from "../components/Button";
import { ProblemText } from "../components/Details";
import { Dialog } from "../components/Dialog";
import { useLoaded } from "../components/useLoaded";
import { baseName, plural } from "../components/words";
import { act, copy } from "../state/actions";
import { handingOf } from "../state/rows";
import { type Store, showDialog, tell, useShown, useStore } from "../state/store";

/** One colleague's questions in one file. */
interface Batch {
  file: string;
  label: string;
  asked: Colleague;
}

function batchesOf({ listing }: ProjectView): Batch[] {
  const files = listing.filter(({ asked }) => asked.length > 0);
  return files.flatMap(({ path, title, asked }) =>
    asked.map((each) => ({
      file: path,
      label: `${each.name || "Someone"}${files.length > 1 ? `, ${title}` : ""} · ${each.questions.length}`,
      asked: each,
    })),
  );
}

async function savePage(store: Store, file: string, what: HandingOff): Promise<void> {
  const path = await act(store, "The page was not saved.", (project) =>
    store.commands.saveHandoff(project, file, what),
  );
  if (!path) return;
  showDialog(store, null);
  tell(store, { message: `Saved ${baseName(path)}. Send it on, and add the reply when it comes.` });
}

function Outgoing({
  view,
  batch: { file, asked },
}: {
  view: ProjectView;
  batch: Batch;
}): ReactElement {
  const store = useStore();
  const [note, setNote] = useState("");
  const field = useId();
  const words = useLoaded(
    useCallback(
      () => store.commands.handOff(view.id, file, handingOf(asked, note)),
      [store, view.id, file, asked, note],
    ),
    view.revision,
  );
  const { message = "", reminder = "" } = words?.status === "ok" ? words.data.result : {};
  const sent = { ...handingOf(asked, note), dry_run: false };
  // The reply's ids will mean what they mean in this very message.
  const noteAsSent = (): void =>
    void act(store, "That could not be noted.", (project) =>
      store.commands.handOff(project, file, sent),
    );
  const copyAndClose = (text: string, done: string): void => {
    void copy(store, text, done);
    if (text === message) noteAsSent();
    showDialog(store, null);
  };
  return (
    <>
      <div className="dialog-body form">
        {words?.status === "error" && <ProblemText problem={words.error} />}
        <label htmlFor={field}>A line from you</label>
        <input
          id={field}
          type="text"
          dir="auto"
          placeholder={`Could you help me with ${plural(asked.questions.length, "question")}?`}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        <textarea
          className="message"
          aria-label="The message"
          readOnly
          rows={11}
          value={message}
          onCopy={noteAsSent}
        />
      </div>
      <div className="dialog-foot">
        <Button data-aside tone="quiet" onClick={() => showDialog(store, { name: "receive" })}>
          Add a reply
        </Button>
        <Button
          disabled={!reminder}
          onClick={() => copyAndClose(reminder, "The reminder is copied.")}
        >
          Copy reminder
        </Button>
        {store.app.canSaveFiles && (
          <Button icon={FileDown} onClick={() => void savePage(store, file, sent)}>
            Save as a page
          </Button>
        )}
        <Button
          tone="primary"
          icon={Copy}
          disabled={!message}
          onClick={() => copyAndClose(message, "The message is copied.")}
        >
          Copy message
        </Button>
      </div>
    </>
  );
}

export function WaitingDialog({ who }: { who?: string }): ReactElement {
  const view = useShown((state) => state.view);
  const [picked, setPicked] = useState<string>();
  const batches = view ? batchesOf(view) : [];
  const batch =
    batches.find(({ label }) => label === picked) ??
    batches.find(({ asked }) => asked.name === who) ??
    batches[0];
  return (
    <Dialog
      title="Message to send"
      description="Paste it into a chat, or send a page that they can answer in any browser. They need no Clarify."
    >
      {batches.length > 1 && (
        <fieldset className="actions wrapping presets colleagues" aria-label="Colleague">
          {batches.map(({ label, file }) => (
            <Button
              key={file + label}
              aria-pressed={label === batch?.label}
              onClick={() => setPicked(label)}
            >
              {label}
            </Button>
          ))}
        </fieldset>
      )}
      {view && batch ? (
        <Outgoing view={view} batch={batch} />
      ) : (
        <p className="dialog-body">No question waits on anyone.</p>
      )}
    </Dialog>
  );
}
