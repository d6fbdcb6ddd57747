import { placeName } from "clarify-react/app";
import { Folder } from "lucide-react";
import type { ReactElement } from "react";
import { commands } from "../../backend";
import { open } from "../../state/opening";
import { useApp } from "../../state/store";

export function Recent({ except }: { except: string[] }): ReactElement | null {
  const paths = useApp((state) => state.recent).filter((path) => !except.includes(path));
  if (paths.length === 0) return null;
  return (
    <section className="places">
      <h2 className="eyebrow">Recent</h2>
      <ul>
        {paths.map((path) => (
          <li key={path}>
            <button type="button" className="place" onClick={() => void open(commands.open(path))}>
              <Folder size={15} aria-hidden />
              <span>{placeName(path)}</span>
              <span className="muted clipped">{path}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
