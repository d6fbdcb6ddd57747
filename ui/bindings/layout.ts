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

/** Adds what the screens need and jsdom lacks. Nothing has a size, so everything counts as in view. */
export function mockLayout(): void {
  Object.assign(window, {
    ResizeObserver: Unmeasured,
    IntersectionObserver: AlwaysInView,
    matchMedia: () => Object.assign(new EventTarget(), { matches: false }),
  });
  Object.assign(Element.prototype, { scrollTo() {}, scrollBy() {}, scrollIntoView() {} });
  Object.defineProperties(HTMLElement.prototype, {
    offsetHeight: { value: 1, configurable: true },
    clientHeight: { value: Number.POSITIVE_INFINITY, configurable: true },
  });
}
