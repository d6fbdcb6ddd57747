import { Banner, Button, Dialog, settle, TextList } from "clarify-react/app";
import { type ReactElement, useState } from "react";
import { type CodingAgent, commands, type Outcome, type SetUp } from "../../backend";

const AGENTS: Record<CodingAgent, string> = {
  "claude-code": "Claude Code",
  codex: "Codex",
  gemini: "Gemini",
  cursor: "Cursor",
  vscode: "VS Code",
  kiro: "Kiro",
  opencode: "opencode",
};

function Result({ outcome }: { outcome: Outcome<SetUp | null> }): ReactElement | null {
  if (outcome.status === "error")
    return (
      <Banner tone="bad" title="Nothing was changed">
        <p>{outcome.error.message}</p>
      </Banner>
    );
  if (!outcome.data) return null;
  const { changed, next_step } = outcome.data;
  if (changed.length === 0) return <Banner tone="neutral" title="There was nothing to change" />;
  return (
    <Banner tone="good" title={next_step}>
      <p>These files were changed:</p>
      <TextList items={changed} />
    </Banner>
  );
}

export function ConnectDialog(): ReactElement {
  const [agent, setAgent] = useState<CodingAgent>("claude-code");
  const [outcome, setOutcome] = useState<Outcome<SetUp | null>>();
  const setUp = async (removes: boolean): Promise<void> =>
    setOutcome(await settle(commands.setUp(agent, removes)));
  return (
    <Dialog
      title="Connect an agent"
      description="Its questions then come to this inbox, and it waits until you send your answers."
    >
      <div className="dialog-body stack connect">
        <fieldset className="actions wrapping presets" aria-label="Agent">
          {(Object.keys(AGENTS) as CodingAgent[]).map((each) => (
            <Button key={each} aria-pressed={each === agent} onClick={() => setAgent(each)}>
              {AGENTS[each]}
            </Button>
          ))}
        </fieldset>
        <p className="muted small">
          You pick a folder that it works in. Clarify adds itself to your own settings for that
          agent, and keeps all else in them. Nothing is committed.
        </p>
        {outcome && <Result outcome={outcome} />}
      </div>
      <div className="dialog-foot">
        <Button onClick={() => void setUp(true)}>Disconnect…</Button>
        <Button tone="primary" onClick={() => void setUp(false)}>
          Connect {AGENTS[agent]}…
        </Button>
      </div>
    </Dialog>
  );
}
