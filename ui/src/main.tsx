import "clarify-react/style.css";
import "./app.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { withholdBrowser } from "./features/keyboard/browser";
import { askBeforeClosing } from "./features/keyboard/closing";
import { handleKey } from "./features/keyboard/shortcuts";
import { takeNextStep } from "./features/project/takeNextStep";
import { connect } from "./state/connect";
import { showInbox } from "./state/opening";
import { handlePaste } from "./state/replies";
import { store } from "./state/store";

store.app.finish = takeNextStep;
store.app.leave = showInbox;
void connect().then(askBeforeClosing);
window.addEventListener("keydown", handleKey);
window.addEventListener("paste", handlePaste);

withholdBrowser();

export const page = createRoot(document.getElementById("root") ?? document.body);
page.render(<App />);
