// What a browser has and jsdom lacks.

// React keeps the timers that it finds as it loads, so it must not find those of a test.
import "react-dom/client";
import { configure } from "@testing-library/dom";
import { mockLayout } from "../../bindings/layout";

mockLayout();

const computeStyle = window.getComputedStyle;
const styles = new Map<string, CSSStyleDeclaration>();

/** No style sheet is loaded, so a tag has one style. Computing it takes most of a query's time. */
function styleOfTag({ tagName }: Element): CSSStyleDeclaration {
  const style = styles.get(tagName) ?? computeStyle(document.createElement(tagName));
  styles.set(tagName, style);
  return style;
}

Object.assign(window, { CSS: {}, getComputedStyle: styleOfTag });
Object.assign(document.defaultView ?? {}, { getComputedStyle: styleOfTag });

// Printing the whole page for each look that fails would take most of a test's time.
configure({ getElementError: (message) => new Error(message?.split("\n")[0]) });
