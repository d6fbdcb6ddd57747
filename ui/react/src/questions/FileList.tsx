import { CircleAlert } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { FileSummary } from "../backend";
import { move } from "../cursor/move";
import { isWaiting } from "../state/rows";
import { useStore } from "../state/store";
import { Count } from "./Outline";

/** Fewer than these are not worth folding. */
const LEAST_FOLDED = 2;

export function FileList({
  listing,
  shown,
}: {
  listing: FileSummary[];
  shown: string;
}): ReactElement {
  const store = useStore();
  const [isWhole, setWhole] = useState(false);
  const current = listing.filter((file) => isWaiting(file) || file.path === shown);
  const others = listing.length - current.length;
  const canFold = others >= LEAST_FOLDED;
  return (
    <>
      <h2 className="eyebrow">Files</h2>
      <ul>
        {(canFold && !isWhole ? current : listing).map((file) => (
          <li key={file.path}>
            <button
              type="button"
              className="file"
              title={file.name}
              aria-current={file.path === shown ? "page" : undefined}
              onClick={() => move(store, { to: "file", file: file.path })}
            >
              <span>
                <bdi>{file.title}</bdi>
              </span>
              {file.lost > 0 ? (
                <CircleAlert size={14} data-tone="bad" role="img" aria-label="Answers were lost" />
              ) : (
                <Count progress={file.progress} />
              )}
              <span className="muted small">
                {[file.archived && "Put away", file.place].filter(Boolean).join(" · ")}
              </span>
            </button>
          </li>
        ))}
        {canFold && (
          <li>
            <button
              type="button"
              className="muted"
              aria-expanded={isWhole}
              onClick={() => setWhole(!isWhole)}
            >
              {isWhole ? "Show fewer" : `${others} finished or put away`}
            </button>
          </li>
        )}
      </ul>
    </>
  );
}
