import { type RefObject, useEffect, useState } from "react";

const waiting = new WeakMap<Element, () => void>();
const observers = new WeakMap<Element, IntersectionObserver>();

function observerOf(root: Element): IntersectionObserver {
  const onChange = (entries: IntersectionObserverEntry[]): void => {
    for (const entry of entries) if (entry.isIntersecting) waiting.get(entry.target)?.();
  };
  const observer =
    observers.get(root) ?? new IntersectionObserver(onChange, { root, rootMargin: "900px 0px" });
  observers.set(root, observer);
  return observer;
}

/** Whether the row has come near the view yet. Rows that have not are cheap stand-ins. */
export function useIsNear(row: RefObject<HTMLElement | null>, atFirst: boolean): boolean {
  const [isNear, setNear] = useState(atFirst);
  useEffect(() => {
    const element = row.current;
    const root = element?.closest(".scroller");
    if (isNear || !element || !root) return;
    waiting.set(element, () => setNear(true));
    observerOf(root).observe(element);
    return () => observerOf(root).unobserve(element);
  }, [row, isNear]);
  return isNear;
}
