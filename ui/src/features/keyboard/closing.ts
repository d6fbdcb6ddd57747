import { endTrail } from "clarify-react/keyboard/trail";
import { inTurn } from "clarify-react/state/actions";
import { ownWindow } from "../../backend";
import { leave } from "../../state/sending";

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
