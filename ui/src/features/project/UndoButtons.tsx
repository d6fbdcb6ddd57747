import { IconButton } from "clarify-react/components/Button";
import { redo, undo } from "clarify-react/state/undo";
import { Redo2, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import type { ProjectView } from "../../backend";
import { store } from "../../state/store";

export function UndoButtons({ view: { controls } }: { view: ProjectView }): ReactElement {
  return (
    <>
      <IconButton
        data-spare
        label="Undo"
        icon={Undo2}
        disabled={!controls.can_undo}
        onClick={() => undo(store)}
      />
      <IconButton
        data-spare
        label="Redo"
        icon={Redo2}
        disabled={!controls.can_redo}
        onClick={() => redo(store)}
      />
    </>
  );
}
