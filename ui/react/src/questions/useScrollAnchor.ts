import { type RefObject, useLayoutEffect } from "react";
import { useStore } from "../state/store";

interface Anchor {
  element: HTMLElement;
  top: number;
}

/** The active row if it is in view, then the first rows in view, in case one is removed. */
function anchorsOf(scroller: HTMLElement, list: HTMLElement): Anchor[] {
  const rows = list.children as HTMLCollectionOf<HTMLElement>;
  const isAbove = (row: HTMLElement): boolean =>
    row.offsetTop + row.offsetHeight <= scroller.scrollTop;
  let [first, end] = [0, rows.length];
  while (first < end) {
    const middle = (first + end) >> 1;
    if (isAbove(rows[middle] as HTMLElement)) first = middle + 1;
    else end = middle;
  }
  const inView: HTMLElement[] = [];
  for (
    let row = rows[first];
    row && row.offsetTop < scroller.scrollTop + scroller.clientHeight;
    row = rows[++first]
  ) {
    if (row.dataset.active === "true") inView.unshift(row);
    else inView.push(row);
  }
  return inView.map((element) => ({ element, top: element.offsetTop }));
}

/**
 * Keeps what the person is looking at in place while rows above it come, go or change height.
 * WebKit has no scroll anchoring of its own.
 */
export function useScrollAnchor(
  scrollerRef: RefObject<HTMLElement | null>,
  listRef: RefObject<HTMLElement | null>,
): void {
  const store = useStore();
  useLayoutEffect(() => {
    const [scroller, list] = [scrollerRef.current, listRef.current];
    if (!scroller?.firstElementChild || !list) return;
    let anchors: Anchor[] = [];
    let listTop = 0;
    const hold = (): void => {
      const present = anchors.filter(({ element }) => element.isConnected);
      const anchor = present.find(({ element }) => element.dataset.active === "true") ?? present[0];
      const shift = anchor ? anchor.element.offsetTop - anchor.top : 0;
      // At the very top, a new banner should be seen rather than scrolled past. But rows that grow
      // must not push the active one away, or the next key would miss it.
      const isPushedByRows =
        shift > list.offsetTop - listTop && anchor?.element.dataset.active === "true";
      if (shift !== 0 && (scroller.scrollTop > 0 || isPushedByRows)) scroller.scrollTop += shift;
      restart();
    };
    const restart = (): void => {
      anchors = anchorsOf(scroller, list);
      listTop = list.offsetTop;
      scroller.dataset.showsActive = String(anchors[0]?.element.dataset.active === "true");
      const section = Number(anchors[0]?.element.dataset.section ?? store.getState().section);
      if (section !== store.getState().section) store.setState({ section });
    };
    const observer = new ResizeObserver(hold);
    observer.observe(scroller.firstElementChild);
    scroller.addEventListener("scroll", hold, { passive: true });
    scroller.addEventListener(REVEALED, restart);
    // One card loses its field as another gains it, which leaves the page's size as it was.
    const stop = store.subscribe(({ active }, before) => {
      if (active !== before.active) requestAnimationFrame(hold);
    });
    return () => {
      stop();
      observer.disconnect();
      scroller.removeEventListener("scroll", hold);
      scroller.removeEventListener(REVEALED, restart);
    };
  }, [scrollerRef, listRef, store]);
}

/** Going by the last frame too: between frames, rows above may have pushed it away for a moment. */
export function isOutOfView(field: HTMLElement | null): boolean {
  const frame = field?.closest(".scroller:not([data-shows-active=true])")?.getBoundingClientRect();
  const card = frame && field?.closest("article")?.getBoundingClientRect();
  return Boolean(card && (card.bottom < frame.top || card.top > frame.bottom));
}

const REVEALED = "revealed";
const MARGIN = 12;
/** What the reminder takes from the foot, once the alerts have scrolled away. */
const REMINDER = 30;

/** Scrolls a row into view on purpose, which no anchor may undo. */
export function reveal(row: HTMLElement): void {
  const scroller = row.closest(".scroller");
  if (!scroller) return;
  const [box, frame] = [row.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const isDue =
    scroller.querySelector(".alerts [data-alert]") &&
    !scroller.closest(".clarify")?.querySelector(".reminder");
  if (box.top < frame.top || box.bottom > frame.bottom) {
    const height = frame.height - (isDue ? REMINDER : 0);
    const headroom = Math.max(MARGIN, Math.min(96, height - box.height - MARGIN));
    scroller.scrollTop += box.top - frame.top - headroom;
  }
  row.dispatchEvent(new Event(REVEALED, { bubbles: true }));
}
