import { Archive, ArchiveRestore } from "lucide-react";
import type { ReactElement } from "react";
import type { Asker, FileSummary } from "../backend";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { archiveShown } from "../state/archive";
import { useStore } from "../state/store";

export function RequestHead({ asker, title }: { asker: Asker; title: string }): ReactElement {
  return (
    <div className="file-head">
      <h2 className="file-title">
        <bdi>{asker.agent}</bdi> asks
        {title && (
          <>
            : <bdi>{title}</bdi>
          </>
        )}
      </h2>
      <p className="muted small clipped">{asker.project}</p>
    </div>
  );
}

export function FileHead({
  file: { path, name, title, place, archived },
}: {
  file: FileSummary;
}): ReactElement {
  const store = useStore();
  return (
    <div className="actions file-head">
      <div title={name}>
        <h2 className="file-title">
          <bdi>{title}</bdi>
        </h2>
        <p className="muted small">{place}</p>
      </div>
      {archived && <Badge>Put away</Badge>}
      <Editing>
        <Button
          tone="quiet"
          icon={archived ? ArchiveRestore : Archive}
          onClick={() => archiveShown(store, [path], !archived)}
        >
          {archived ? "Bring back" : "Put away"}
        </Button>
      </Editing>
    </div>
  );
}
