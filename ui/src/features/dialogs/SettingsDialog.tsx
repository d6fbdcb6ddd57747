import {
  Button,
  Dialog,
  ProblemText,
  settle,
  showDialog,
  tell,
  useLoaded,
} from "clarify-react/app";
import { type ReactElement, type SubmitEvent, useState } from "react";
import { commands, type Problem } from "../../backend";
import { store, useApp } from "../../state/store";
import { AgentField } from "./AgentField";

/** `onSaved` goes on with what the settings were opened for. */
export function SettingsDialog({ onSaved }: { onSaved?: () => unknown }): ReactElement | null {
  const loaded = useLoaded(commands.getSettings);
  const [refusal, setRefusal] = useState<Problem>();
  if (!loaded) return null;
  const settings = loaded.status === "ok" ? loaded.data : undefined;
  const problem = loaded.status === "error" ? loaded.error : refusal;
  const submit = async (event: SubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const name = String(form.get("name"));
    const named = name === settings?.name ? undefined : await settle(commands.setName(name));
    if (named?.status === "error") return setRefusal(named.error);
    const areOn = form.has("notifications");
    const noted =
      areOn === settings?.notifications
        ? undefined
        : await settle(commands.setNotifications(areOn));
    if (noted?.status === "error") return setRefusal(noted.error);
    const saved = await settle(
      commands.setAgent(String(form.get("command")), Number(form.get("timeout"))),
    );
    if (saved.status === "error") return setRefusal(saved.error);
    if (named) useApp.setState({ guessedName: null });
    showDialog(store, null);
    tell(store, { message: "The settings are saved." });
    if (saved.data.agent_command) onSaved?.();
  };
  return (
    <Dialog
      title={onSaved ? "Choose your assistant" : "Settings"}
      description="They apply to all your projects on this computer."
    >
      <form onSubmit={(event) => void submit(event)}>
        <div className="dialog-body form">
          <AgentField saved={settings?.agent_command ?? ""} />
          <label htmlFor="timeout">Seconds to wait for each reply</label>
          <input
            id="timeout"
            name="timeout"
            type="number"
            min={1}
            max={86400}
            required
            defaultValue={settings?.agent_timeout_seconds}
          />
          <label htmlFor="name">Your name, shown with your answers</label>
          <input id="name" name="name" type="text" defaultValue={settings?.name} />
          <label className="check">
            <input name="notifications" type="checkbox" defaultChecked={settings?.notifications} />
            Notify me when questions arrive or answers are dropped
          </label>
          {problem && (
            <div role="alert" data-tone="bad">
              <ProblemText problem={problem} />
            </div>
          )}
        </div>
        <div className="dialog-foot">
          <Button onClick={() => showDialog(store, null)}>Cancel</Button>
          <Button tone="primary" type="submit">
            {onSaved ? "Save and go on" : "Save"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
