import { Redo2, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import type { ProjectView } from "../../backend";
import { IconButton } from "../../components/Button";
import { redo, undo } from "../../state/undo";

export function UndoButtons({ view: { controls } }: { view: ProjectView }): ReactElement {
  return (
    <>
      <IconButton label="Undo" icon={Undo2} disabled={!controls.can_undo} onClick={undo} />
      <IconButton label="Redo" icon={Redo2} disabled={!controls.can_redo} onClick={redo} />
    </>
  );
}
