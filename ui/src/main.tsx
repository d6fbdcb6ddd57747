import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/components.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { askBeforeClosing } from "./features/keyboard/closing";
import { handleKey, interceptKey } from "./features/keyboard/shortcuts";
import { endTrail } from "./features/keyboard/trail";
import { connect } from "./state/connect";

void connect().then(askBeforeClosing);
window.addEventListener("pointerdown", endTrail, { capture: true });
window.addEventListener("keydown", interceptKey, { capture: true });
window.addEventListener("keydown", handleKey);
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
