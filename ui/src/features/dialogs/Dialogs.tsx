import "./dialogs.css";
import ScreenDialogs from "clarify-react/dialogs/Dialogs";
import { useShown } from "clarify-react/state/store";
import type { ReactElement } from "react";
import { ConnectDialog } from "./ConnectDialog";
import { DeclineDialog } from "./DeclineDialog";
import { Palette } from "./Palette";
import { SendDialog } from "./SendDialog";
import { SentDialog } from "./SentDialog";
import { SettingsDialog } from "./SettingsDialog";

export default function Dialogs(): ReactElement {
  const dialog = useShown((state) => state.dialog);
  switch (dialog?.name) {
    case "palette":
      return <Palette />;
    case "settings":
      return <SettingsDialog onSaved={dialog.goOn} />;
    case "decline":
      return <DeclineDialog />;
    case "connect":
      return <ConnectDialog />;
    case "send":
      return <SendDialog leave={dialog.goOn} />;
    case "sent":
      return <SentDialog sent={dialog.sent} />;
    default:
      return <ScreenDialogs />;
  }
}
