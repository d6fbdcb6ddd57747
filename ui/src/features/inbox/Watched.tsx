import { attempt, IconButton, placeName } from "clarify-react/app";
import { FolderOpen, X } from "lucide-react";
import type { ReactElement } from "react";
import { commands } from "../../backend";
import { store } from "../../state/store";

export function Watched({ roots }: { roots: string[] }): ReactElement | null {
  if (roots.length === 0) return null;
  return (
    <section className="places">
      <h2 className="eyebrow">Open folders</h2>
      <ul>
        {roots.map((root) => (
          <li key={root} className="place">
            <FolderOpen size={15} aria-hidden />
            <span>{placeName(root)}</span>
            <span className="muted clipped">{root}</span>
            <IconButton
              label={`Close ${placeName(root)}`}
              icon={X}
              onClick={() => void attempt(store, "It could not be closed.", commands.close(root))}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
