import { Button, showDialog } from "clarify-react/app";
import { FolderOpen } from "lucide-react";
import type { ReactElement } from "react";
import icon from "../../assets/icon.svg";
import { commands } from "../../backend";
import { open } from "../../state/opening";
import { store } from "../../state/store";
import { AppNotices } from "../project/AppNotices";
import { Recent } from "./Recent";
import { addRepository } from "./Repositories";

export function Welcome(): ReactElement {
  return (
    <div className="screen">
      <AppNotices />
      <main className="welcome">
        <img src={icon} alt="" width={64} height={64} />
        <h1>Your agents have questions</h1>
        <p className="muted">
          Open the folder that they work in, or add their repository. Clarify finds their questions,
          saves each answer as you give it, and keeps it safe when they rewrite the file.
        </p>
        <div className="actions wrapping">
          <Button tone="primary" icon={FolderOpen} onClick={() => void open(commands.pickFolder())}>
            Open folder
          </Button>
          <Button onClick={addRepository}>Add a repository</Button>
          <Button onClick={() => void open(commands.pickFile())}>Open file</Button>
          <Button onClick={() => showDialog(store, { name: "connect" })}>Connect an agent</Button>
          <Button onClick={() => void open(commands.openSample())}>Try a sample</Button>
        </div>
        <p className="muted small">Or drop a folder or file on this window.</p>
        <Recent except={[]} />
      </main>
    </div>
  );
}
