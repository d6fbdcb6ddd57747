import { Button, MODIFIER, showDialog } from "clarify-react/app";
import { Menu } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { store } from "../../state/store";

interface Props {
  children: ReactNode;
  actions?: ReactNode;
}

export function TopBar({ children, actions }: Props): ReactElement {
  return (
    <header className="top-bar">
      {children}
      <div className="actions top-actions">
        {actions}
        <Button
          tone="quiet"
          icon={Menu}
          title={`${MODIFIER} K`}
          onClick={() => showDialog(store, { name: "palette" })}
        >
          Menu
        </Button>
      </div>
    </header>
  );
}
