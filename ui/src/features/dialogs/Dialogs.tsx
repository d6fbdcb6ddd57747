import "./dialogs.css";
import type { ReactElement } from "react";
import { useApp } from "../../state/store";
import { AskDialog, WaitingDialog } from "./AskDialogs";
import { AutofillDialog } from "./AutofillDialog";
import { KeysDialog } from "./KeysDialog";
import { LinkDialog } from "./LinkDialog";
import { MessageDialog } from "./MessageDialog";
import { Palette } from "./Palette";
import { SendDialog } from "./SendDialog";
import { SentDialog } from "./SentDialog";
import { SettingsDialog } from "./SettingsDialog";

export default function Dialogs(): ReactElement | null {
  const dialog = useApp((state) => state.dialog);
  switch (dialog?.name) {
    case "autofill":
      return <AutofillDialog />;
    case "ask":
      return <AskDialog />;
    case "waiting":
      return <WaitingDialog />;
    case "link":
      return <LinkDialog url={dialog.url} />;
    case "keys":
      return <KeysDialog />;
    case "palette":
      return <Palette />;
    case "settings":
      return <SettingsDialog onSaved={dialog.goOn} />;
    case "send":
      return <SendDialog leave={dialog.goOn} />;
    case "sent":
      return <SentDialog sent={dialog.sent} />;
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
