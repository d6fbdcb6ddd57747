import { X } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { focusField } from "../cards/useCard";
import { type Store, useShown, useStore } from "../state/store";
import { Button, IconButton } from "./Button";
import { ProblemText } from "./Details";

const SHOWN_MS = 8000;

function close(store: Store): void {
  store.setState({ toast: null });
}

/** A line of its own at the foot of the screen, so that it covers nothing. */
export function Toasts(): ReactElement {
  const store = useStore();
  const toast = useShown((state) => state.toast);
  useEffect(() => {
    // A problem stays until it is closed.
    const timer = toast && !toast.problem ? setTimeout(close, SHOWN_MS, store) : undefined;
    return () => clearTimeout(timer);
  }, [store, toast]);
  return (
    <section className="toasts" aria-live="polite" aria-label="Messages">
      {toast && (
        <div className="toast" data-tone={toast.problem ? "bad" : "neutral"}>
          <div>
            <strong>{toast.message}</strong>
            {toast.problem && <ProblemText problem={toast.problem} />}
          </div>
          {toast.action && (
            <Button
              onClick={() => {
                close(store);
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <IconButton
            label="Close this message"
            icon={X}
            onClick={() => {
              close(store);
              focusField(store);
            }}
          />
        </div>
      )}
    </section>
  );
}
