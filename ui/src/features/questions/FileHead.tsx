import { Archive, ArchiveRestore } from "lucide-react";
import type { ReactElement } from "react";
import type { FileSummary } from "../../backend";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { archiveShown } from "../../state/archive";

export function FileHead({
  file: { path, name, title, place, archived },
}: {
  file: FileSummary;
}): ReactElement {
  return (
    <div className="actions file-head">
      <div title={name}>
        <h2 className="file-title">
          <bdi>{title}</bdi>
        </h2>
        <p className="muted small">{place}</p>
      </div>
      {archived && <Badge>Put away</Badge>}
      <Button
        tone="quiet"
        icon={archived ? ArchiveRestore : Archive}
        onClick={() => archiveShown([path], !archived)}
      >
        {archived ? "Bring back" : "Put away"}
      </Button>
    </div>
  );
}
