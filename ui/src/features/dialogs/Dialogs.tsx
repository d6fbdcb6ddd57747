import "./dialogs.css";
import { ScreenDialogs, useShown } from "clarify-react/app";
import type { ReactElement } from "react";
import { CommentDialog } from "./CommentDialog";
import { ConnectDialog } from "./ConnectDialog";
import { DeclineDialog } from "./DeclineDialog";
import { Palette } from "./Palette";
import { RepositoryDialog } from "./RepositoryDialog";
import { SendDialog } from "./SendDialog";
import { SettingsDialog } from "./SettingsDialog";
import { ShareDialog } from "./ShareDialog";

export function Dialogs(): ReactElement {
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
    case "share":
      return <ShareDialog />;
    case "repository":
      return <RepositoryDialog address={dialog.address} />;
    case "comment":
      return <CommentDialog text={dialog.text} link={dialog.link} />;
    case "send":
      return <SendDialog leave={dialog.goOn} />;
    default:
      return <ScreenDialogs />;
  }
}
