import { settle } from "clarify-react/app";
import { useEffect, useRef } from "react";
import { commands, type ProjectView } from "../../backend";

/** Ends a project's unread mark when it is opened, and for later questions once the window is in front. */
export function useViewed({ id, listing }: ProjectView): void {
  const unviewed = listing.reduce((sum, file) => sum + file.unviewed, 0);
  const isOpening = useRef(true);
  useEffect(() => {
    const mark = (): void => void (unviewed > 0 && settle(commands.markViewed(id)));
    if (isOpening.current || document.hasFocus()) mark();
    isOpening.current = false;
    addEventListener("focus", mark);
    return () => removeEventListener("focus", mark);
  }, [id, unviewed]);
}
