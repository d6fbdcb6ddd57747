import { Copy } from "lucide-react";
import type { ReactElement } from "react";

import { Button } from "../components/Button";

import { Dialog } from "../components/Dialog";
import { copy } from "../state/actions";
import { showDialog, useStore } from "../state/store";

interface Props {
  title: string;
  description: string;
  text: string;
}

export function MessageDialog({ title, description, text }: Props): ReactElement {
  const store = useStore();
  const copyAndClose = (): void => {
    void copy(store, text, "The message is copied.");
    showDialog(store, null);
  };
  return (
    <Dialog title={title} description={description}>
      <div className="dialog-body">
        <textarea className="message" aria-label="The message" readOnly rows={12} value={text} />
      </div>
      <div className="dialog-foot">
        <Button tone="primary" icon={Copy} disabled={!text} onClick={copyAndClose}>
          Copy message
        </Button>
      </div>
    </Dialog>
  );
}
