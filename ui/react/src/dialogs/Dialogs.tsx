import type { ReactElement } from "react";
import { useShown } from "../state/store";
import { AskDialog } from "./AskDialog";
import { AutofillDialog } from "./AutofillDialog";
import { KeysDialog } from "./KeysDialog";
import { LinkDialog } from "./LinkDialog";
import { MessageDialog } from "./MessageDialog";
import { ReceiveDialog } from "./ReceiveDialog";
import { WaitingDialog } from "./WaitingDialog";

export default function Dialogs(): ReactElement | null {
  const dialog = useShown((state) => state.dialog);
  switch (dialog?.name) {
    case "autofill":
      return <AutofillDialog />;
    case "ask":
      return <AskDialog />;
    case "waiting":
      return <WaitingDialog who={dialog.who} />;
    case "receive":
      return <ReceiveDialog key={dialog.text} given={dialog.text} />;
    case "link":
      return <LinkDialog url={dialog.url} />;
    case "keys":
      return <KeysDialog />;
    case "message":
      return (
        <MessageDialog
          title={dialog.title}
          description="Copy it, and paste it into their chat."
          text={dialog.text}
        />
      );
    default:
      return null;
  }
}
