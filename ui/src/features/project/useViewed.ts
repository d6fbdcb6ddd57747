import { settle } from "clarify-react/app";
import { useEffect, useRef } from "react";
import { commands, type ProjectView } from "../../backend";

const GLANCE_MS = 150;

/** Ends a project's unread mark when it is opened, and for later questions once the window is in front. */
export function useViewed({ id, listing }: ProjectView): void {
  const unviewed = listing.reduce((sum, file) => sum + file.unviewed, 0);
  const isOpening = useRef(true);
  useEffect(() => {
    const mark = (): void => void (unviewed > 0 && settle(commands.markViewed(id)));
    let look: number | undefined;
    if (isOpening.current) mark();
    // At once, the view that it brings would hold back the paint of the new questions.
    else look = setTimeout(() => document.hasFocus() && mark(), GLANCE_MS);
    isOpening.current = false;
    addEventListener("focus", mark);
    return () => {
      clearTimeout(look);
      removeEventListener("focus", mark);
    };
  }, [id, unviewed]);
}
