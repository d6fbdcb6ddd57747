import { ownWindow } from "../../backend";
import { inTurn } from "../../state/actions";
import { leave } from "../../state/sending";
import { endTrail } from "./trail";

/** Before the window closes, the last keys are saved, and the person is asked about unsent answers. */
export async function askBeforeClosing(): Promise<void> {
  const own = await ownWindow();
  await own.onCloseRequested((event) => {
    event.preventDefault();
    endTrail();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    leave(() => inTurn(() => own.destroy()));
  });
}
