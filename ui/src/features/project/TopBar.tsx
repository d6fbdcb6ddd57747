import { IconButton } from "clarify-react/components/Button";
import { showDialog } from "clarify-react/state/store";
import { Command, Keyboard, Settings } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { store } from "../../state/store";

export function TopBar({
  children,
  actions,
}: {
  children: ReactNode;
  actions?: ReactNode;
}): ReactElement {
  return (
    <header className="top-bar">
      {children}
      <div className="actions top-actions">
        {actions}
        <IconButton
          label="Commands"
          icon={Command}
          onClick={() => showDialog(store, { name: "palette" })}
        />
        <IconButton
          data-spare
          label="Keys"
          icon={Keyboard}
          onClick={() => showDialog(store, { name: "keys" })}
        />
        <IconButton
          data-spare
          label="Settings"
          icon={Settings}
          onClick={() => showDialog(store, { name: "settings" })}
        />
      </div>
    </header>
  );
}
