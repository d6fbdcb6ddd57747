import { ArrowUp } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { move } from "../cursor/move";
import { find, type Store, useShown, useStore } from "../state/store";

/** Goes to the head of the page, where no key answers a question. */
export function showAlerts(store: Store): void {
  move(store, { to: "nowhere" });
  requestAnimationFrame(() => {
    const alerts = find<HTMLElement>(store, ".alerts");
    alerts?.closest(".scroller")?.scrollTo(0, 0);
    alerts?.focus({ preventScroll: true });
  });
}

function summaryOf(alerts: HTMLElement): string {
  const [first, ...others] = alerts.querySelectorAll<HTMLElement>("[data-alert]");
  return `${first?.dataset.alert ?? ""}${others.length > 0 ? ` · ${others.length} more` : ""}`;
}

/** What needs attention, at the head of a page. Once it has scrolled away, `Reminder` stands for it. */
export function Alerts({ children }: { children: ReactNode }): ReactElement {
  const store = useStore();
  const alerts = useRef<HTMLDivElement>(null);
  const [summary, setSummary] = useState("");
  const [isAway, setAway] = useState(false);
  useEffect(() => {
    const element = alerts.current;
    if (!element) return;
    const content = new MutationObserver(() => setSummary(summaryOf(element)));
    content.observe(element, { subtree: true, childList: true, attributeFilter: ["data-alert"] });
    setSummary(summaryOf(element));
    const view = new IntersectionObserver((entries) => setAway(!entries.at(-1)?.isIntersecting), {
      root: element.closest(".scroller"),
      rootMargin: "-16px 0px 0px",
    });
    view.observe(element);
    return () => {
      content.disconnect();
      view.disconnect();
    };
  }, []);
  useEffect(() => {
    store.setState({ reminder: isAway ? summary : "" });
    return () => store.setState({ reminder: "" });
  }, [store, isAway, summary]);
  return (
    <div ref={alerts} className="alerts stack" tabIndex={-1}>
      {children}
    </div>
  );
}

/** A line of its own at the foot of the screen, so that it covers nothing and moves nothing. */
export function Reminder(): ReactNode {
  const store = useStore();
  const reminder = useShown((state) => state.reminder);
  return (
    reminder && (
      <aside className="reminder" aria-label="Further up">
        <button type="button" data-tone="warn" onClick={() => showAlerts(store)}>
          <ArrowUp size={14} aria-hidden />
          <span className="clipped">{reminder}</span>
        </button>
      </aside>
    )
  );
}
