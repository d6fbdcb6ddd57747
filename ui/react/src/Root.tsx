import {
  type ReactElement,
  type ReactNode,
  Suspense,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { Reminder } from "./alerts/Alerts";
import { ErrorBoundary } from "./components/ErrorBoundary";
import { Toasts } from "./components/Toasts";
import { IsDark } from "./components/theme";
import { keepClicksBehindKeys } from "./keyboard/clicks";
import { listenForKeys } from "./keyboard/shortcuts";
import { FIRST_PAINT_MS, painted } from "./state/queue";
import { type Store, StoreContext } from "./state/store";

export type Theme = "light" | "dark" | "system";

const DARK = "(prefers-color-scheme: dark)";

function watchSystemTheme(changed: () => void): () => void {
  const query = matchMedia(DARK);
  query.addEventListener("change", changed);
  return () => query.removeEventListener("change", changed);
}

interface Props {
  store: Store;
  theme?: Theme;
  /** Their code loads after the first screen, and before anyone can ask for one. */
  dialogs: ReactNode;
  /** The button that is shown with an error in the page, and what it does. */
  wayBack: string;
  goBack: () => void;
  children: ReactNode;
}

/** The element that all styles, keys and messages stay within. */
export function Root({
  store,
  theme = "system",
  dialogs,
  wayBack,
  goBack,
  children,
}: Props): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  const isSystemDark = useSyncExternalStore(watchSystemTheme, () => matchMedia(DARK).matches);
  const [isPainted, setPainted] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    store.root = root.current;
    listenForKeys(store, listening.signal);
    keepClicksBehindKeys(store, listening.signal);
    return () => listening.abort();
  }, [store]);
  useEffect(() => void painted(FIRST_PAINT_MS).then(() => setPainted(true)), []);
  const isDark = theme === "system" ? isSystemDark : theme === "dark";
  return (
    <div ref={root} className="clarify" data-theme={isDark ? "dark" : "light"}>
      <StoreContext value={store}>
        <ErrorBoundary wayBack={wayBack} goBack={goBack}>
          <IsDark value={isDark}>
            <div className="screens">{children}</div>
          </IsDark>
          <Suspense>{isPainted && dialogs}</Suspense>
          <Reminder />
          <Toasts />
        </ErrorBoundary>
      </StoreContext>
    </div>
  );
}
