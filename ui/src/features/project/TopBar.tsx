import { Command, Keyboard, Settings } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { IconButton } from "../../components/Button";
import { showDialog } from "../../state/store";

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
          onClick={() => showDialog({ name: "palette" })}
        />
        <IconButton
          data-spare
          label="Keys"
          icon={Keyboard}
          onClick={() => showDialog({ name: "keys" })}
        />
        <IconButton
          data-spare
          label="Settings"
          icon={Settings}
          onClick={() => showDialog({ name: "settings" })}
        />
      </div>
    </header>
  );
}
