import "clarify-react/style.css";
import "./app.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { askBeforeClosing } from "./features/keyboard/closing";
import { handleKey } from "./features/keyboard/shortcuts";
import { connect } from "./state/connect";

void connect().then(askBeforeClosing);
window.addEventListener("keydown", handleKey);
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
