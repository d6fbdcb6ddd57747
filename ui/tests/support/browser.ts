// What a browser has and jsdom lacks. Nothing has a size here, so everything counts as in view.

// React keeps the timers that it finds as it loads, so it must not find those of a test.
import "react-dom/client";
import { configure } from "@testing-library/dom";

class Unmeasured {
  observe(_target: Element): void {}
  unobserve(): void {}
  disconnect(): void {}
}

class AlwaysInView extends Unmeasured {
  constructor(private tell: (entries: Partial<IntersectionObserverEntry>[]) => void) {
    super();
  }
  override observe(target: Element): void {
    queueMicrotask(() => this.tell([{ target, isIntersecting: true }]));
  }
}

const computeStyle = window.getComputedStyle;
const styles = new Map<string, CSSStyleDeclaration>();

/** No style sheet is loaded, so a tag has one style. Computing it takes most of a query's time. */
function styleOfTag({ tagName }: Element): CSSStyleDeclaration {
  const style = styles.get(tagName) ?? computeStyle(document.createElement(tagName));
  styles.set(tagName, style);
  return style;
}

Object.assign(window, {
  CSS: {},
  ResizeObserver: Unmeasured,
  IntersectionObserver: AlwaysInView,
  matchMedia: () => Object.assign(new EventTarget(), { matches: false }),
  getComputedStyle: styleOfTag,
});
Object.assign(document.defaultView ?? {}, { getComputedStyle: styleOfTag });
Object.assign(Element.prototype, { scrollTo() {}, scrollBy() {}, scrollIntoView() {} });
Object.defineProperties(HTMLElement.prototype, {
  offsetHeight: { value: 1, configurable: true },
  clientHeight: { value: Number.POSITIVE_INFINITY, configurable: true },
});

// Printing the whole page for each look that fails would take most of a test's time.
configure({ getElementError: (message) => new Error(message?.split("\n")[0]) });
