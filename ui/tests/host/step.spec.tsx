// A host's own test. `packages.test.ts` runs it against the packed packages.

import { screen, waitFor } from "@testing-library/dom";
import user from "@testing-library/user-event";
import { Questions } from "clarify-react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { mockClient, mockLayout } from "tauri-plugin-clarify-api/mock";
import { expect, test, vi } from "vitest";
import { Step } from "./Step";

function render(page: React.ReactNode): void {
  document.body.innerHTML = "<main></main>";
  createRoot(document.body.children[0] as Element).render(page);
}

test("Continue needs the must-answer question", async () => {
  mockLayout();
  const client = mockClient({
    questions: [{ id: "Q1", title: "Who pays?", choices: ["We do", "They do"], mustAnswer: true }],
  });

  const goOn = vi.fn();
  render(<Step client={client} project="1" step={0} onRerun={vi.fn()} onContinue={goOn} />);
  await user.click(await screen.findByText("Continue"));
  await user.click(screen.getByText("They do"));
  expect(goOn).not.toHaveBeenCalled();
  await user.click(screen.getByText("Continue"));
  await waitFor(() => expect(goOn).toHaveBeenCalledOnce());
  expect(client.calls.map(([name]) => name)).toContain("answer");
});

test("Continue waits for words that are being edited in a decision", async () => {
  mockLayout();
  const client = mockClient({
    decisions: [{ id: "D1", title: "Pay", decision: "We pay.", status: "revised" }],
  });
  const goOn = vi.fn();
  render(<Step client={client} project="1" step={2} onRerun={vi.fn()} onContinue={goOn} />);
  await user.click(await screen.findByText("Pay"));
  await user.click(await screen.findByText("Edit the words"));
  await user.type(screen.getByLabelText("Decision"), " Twice.");
  await user.click(screen.getByText("Continue"));
  await screen.findByText("D1 has words that are not saved yet.");
  expect(goOn).not.toHaveBeenCalled();
  await user.click(screen.getByText("Save"));
  await user.click(screen.getByText("Continue"));
  await waitFor(() => expect(goOn).toHaveBeenCalledOnce());
});

test.each([{ project: "2" }, { readOnly: true }])("saved() gives null after %o", async (change) => {
  mockLayout();
  const client = mockClient({ questions: [{ id: "Q1", title: "Who pays?", choices: ["We do"] }] });
  const footer = vi.fn((_view, _saved) => "Ready");
  const root = createRoot(document.body.appendChild(document.createElement("main")));
  root.render(<Questions client={client} project="1" footer={footer} />);
  await waitFor(() => expect(footer).toHaveBeenCalled());
  const saved = footer.mock.lastCall?.[1];
  expect(await saved()).not.toBeNull();

  const waiting = saved();
  flushSync(() => root.render(<Questions client={client} project="1" {...change} />));
  expect(await waiting).toBeNull();
  root.unmount();
});
