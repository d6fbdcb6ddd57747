import { Button, causeOf, settle, useLoaded } from "clarify-react/app";
import { type ReactElement, useState } from "react";
import { commands, type Outcome } from "../../backend";

interface Test {
  command: string;
  /** Absent while it runs. */
  outcome?: Outcome<string>;
}

function TestResult({ outcome }: Test): ReactElement {
  if (!outcome) return <span className="muted">Asking it for one word…</span>;
  if (outcome.status === "error") return <span data-tone="bad">{causeOf(outcome.error)}</span>;
  return <span data-tone="good">It works. It said: {outcome.data.slice(0, 80)}</span>;
}

/** The command of the person's assistant: one that is installed, or their own. */
export function AgentField({ saved }: { saved: string }): ReactElement {
  const [command, setCommand] = useState(saved);
  const [test, setTest] = useState<Test>();
  const presets = useLoaded(commands.getPresets);
  const runTest = async (): Promise<void> => {
    setTest({ command });
    setTest({ command, outcome: await settle(commands.testAgent(command)) });
  };
  return (
    <>
      <label htmlFor="command">Your assistant</label>
      <div className="actions">
        <input
          id="command"
          name="command"
          type="text"
          className="technical"
          placeholder="Pick one below, or type a command"
          spellCheck={false}
          value={command}
          onChange={(event) => setCommand(event.target.value)}
        />
        <Button
          disabled={!command.trim() || (test && !test.outcome)}
          onClick={() => void runTest()}
        >
          Test
        </Button>
      </div>
      <fieldset className="actions wrapping presets" aria-label="Assistants on this computer">
        {presets?.status === "ok" &&
          presets.data.map((preset) => (
            <Button
              key={preset.name}
              aria-pressed={preset.command === command}
              disabled={!preset.is_installed}
              onClick={() => setCommand(preset.command)}
            >
              {preset.name}
              {!preset.is_installed && " (not found)"}
            </Button>
          ))}
      </fieldset>
      <p className="small" role="status">
        {test?.command === command && <TestResult {...test} />}
      </p>
      <p className="muted small">
        It reviews your answers, explains questions and writes the decisions. Your questions and
        answers are sent to it, and so to the company that runs it.
      </p>
    </>
  );
}
