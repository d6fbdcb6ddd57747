import { inTurn } from "clarify-react/app";
import { ownWindow } from "../../backend";
import { leave } from "../../state/opening";
import { store } from "../../state/store";

/** Before the window closes, the last keys are saved, and the person is asked about unsent answers. */
export async function askBeforeClosing(): Promise<void> {
  const own = await ownWindow();
  await own.onCloseRequested((event) => {
    event.preventDefault();
    leave(() => inTurn(store, () => own.destroy()));
  });
}
