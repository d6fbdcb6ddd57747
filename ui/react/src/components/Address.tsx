import type { ReactElement, ReactNode } from "react";
import { showDialog, useStore } from "../state/store";

/** As a browser would read it, so that a look-alike host shows as what it is. */
export function webAddress(address: string): URL | undefined {
  try {
    const url = new URL(address);
    return ["http:", "https:", "mailto:"].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** A link from a file. It leads to a dialog that shows where it goes. */
export function Address({ href, children }: { href: string; children: ReactNode }): ReactElement {
  const store = useStore();
  const url = webAddress(href);
  if (!url)
    return (
      <span className="address" title={href}>
        {children}
      </span>
    );
  return (
    <button
      type="button"
      className="link"
      title={url.href}
      onClick={() => showDialog(store, { name: "link", url })}
    >
      {children}
    </button>
  );
}
