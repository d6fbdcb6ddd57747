import "./dialogs.css";
import type { ReactElement } from "react";
import { askFollowUps } from "../../state/rounds";
import { type DialogName, useApp } from "../../state/store";
import { AskDialog, WaitingDialog } from "./AskDialogs";
import { AutofillDialog } from "./AutofillDialog";
import { KeysDialog } from "./KeysDialog";
import { Palette } from "./Palette";
import { SettingsDialog } from "./SettingsDialog";

const DIALOGS: Record<DialogName, () => ReactElement | null> = {
  autofill: AutofillDialog,
  ask: AskDialog,
  waiting: WaitingDialog,
  settings: () => <SettingsDialog />,
  agent: () => <SettingsDialog onSaved={askFollowUps} />,
  keys: KeysDialog,
  palette: Palette,
};

export default function Dialogs(): ReactElement | null {
  const name = useApp((state) => state.dialog);
  const Shown = name && DIALOGS[name];
  return Shown && <Shown />;
}
