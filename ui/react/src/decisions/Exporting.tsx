import { Copy, Download } from "lucide-react";
import type { ReactElement } from "react";
import { type ExportFormat, settle } from "../backend";
import { Button } from "../components/Button";
import { Menu } from "../components/Menu";
import { plural } from "../components/words";
import { attempt, copy } from "../state/actions";
import { type Store, tell, useStore } from "../state/store";

const FORMATS: [ExportFormat, string][] = [
  ["csv", "A table (CSV)"],
  ["adr", "A folder of ADRs"],
  ["markdown", "Markdown"],
  ["html", "A web page"],
];

/** `only` are keys, and none means all. */
export function copyDecisions(store: Store, only: string[]): void {
  const project = store.getState().view?.id ?? "";
  const as = async (format: ExportFormat, type: string): Promise<Blob> => {
    const summary = await settle(store.commands.exportDecisions(project, format, only));
    if (summary.status === "error") throw summary.error.message;
    return new Blob([summary.data], { type });
  };
  const forms = {
    "text/html": as("html", "text/html"),
    "text/plain": as("markdown", "text/plain"),
  };
  void copy(
    store,
    forms,
    only.length > 0 ? `Copied ${plural(only.length, "decision")}.` : "The summary is copied.",
  );
}

export function Exporting({ project, only }: { project: string; only: string[] }): ReactElement {
  const store = useStore();
  const save = async (format: ExportFormat): Promise<void> => {
    const path = await attempt(
      store,
      "Nothing was saved.",
      store.commands.saveExport(project, format, only),
    );
    if (path) tell(store, { message: `Saved to ${path}` });
  };
  return (
    <div className="actions">
      {store.app.canSaveFiles && (
        <Menu
          label="Export"
          icon={Download}
          items={FORMATS.map(([format, label]) => ({ label, run: () => save(format) }))}
        />
      )}
      <Button icon={Copy} onClick={() => copyDecisions(store, only)}>
        {only.length > 0 ? `Copy ${only.length} selected` : "Copy all"}
      </Button>
    </div>
  );
}
