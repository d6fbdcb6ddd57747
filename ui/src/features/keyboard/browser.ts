import { MODIFIER, TEXT_FIELD } from "clarify-react/app";

// WebView2 keeps a browser's keys and menu. A reload would lose what is typed, and a job's Cancel.

function isBrowsers(event: KeyboardEvent): boolean {
  const key = event.key.toLowerCase();
  // Reload, find, print, downloads and the source. On a Mac these keys move the caret.
  const isChord = event.ctrlKey && !event.altKey && MODIFIER === "Ctrl";
  return ["f3", "f5", "f7", "browserrefresh"].includes(key) || (isChord && /^[rfgpju]$/.test(key));
}

export function withholdBrowser(): void {
  addEventListener("keydown", (event) => isBrowsers(event) && event.preventDefault());
  addEventListener("contextmenu", (event) => {
    const isOnText = event.target instanceof Element && event.target.closest(TEXT_FIELD);
    // Over text, the menu is for copying and spelling.
    if (!isOnText && getSelection()?.isCollapsed) event.preventDefault();
  });
}
