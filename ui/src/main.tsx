import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/components.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { handleKey, holdBackComposedEnter } from "./features/keyboard/shortcuts";
import { connect } from "./state/connect";

void connect();
window.addEventListener("keydown", holdBackComposedEnter, { capture: true });
window.addEventListener("keydown", handleKey);
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
