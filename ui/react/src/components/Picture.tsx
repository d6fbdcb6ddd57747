import { ImageOff } from "lucide-react";
import { type ReactElement, useCallback } from "react";
import type { Outcome } from "../backend";
import { currentFile, useShown, useStore } from "../state/store";
import { Address, webAddress } from "./Address";
import { useLoaded } from "./useLoaded";
import { causeOf } from "./words";

interface Props {
  source: string;
  alt: string;
}

function ProjectPicture({ source, alt }: Props): ReactElement {
  const store = useStore();
  const project = useShown((state) => state.view?.id ?? "");
  const file = useShown(
    (state) =>
      (state.tab === "decisions" ? state.view?.files.decisions : currentFile(state))?.path ?? "",
  );
  const picture = useLoaded(
    useCallback(
      async (): Promise<Outcome<string>> =>
        store.commands.getImage(project, file, decodeURIComponent(source)),
      [project, file, source, store],
    ),
  );
  if (picture?.status === "ok") return <img src={picture.data} alt={alt} />;
  return (
    <span className="no-picture" title={picture && causeOf(picture.error)}>
      {picture && <ImageOff size={14} aria-hidden />} {alt || source}
    </span>
  );
}

/** A picture that lies in the project is shown. One on the web is only a link. */
export function Picture({ source, alt }: Props): ReactElement {
  if (!webAddress(source)) return <ProjectPicture source={source} alt={alt} />;
  return (
    <span className="no-picture" title="Pictures on the web are not loaded">
      <ImageOff size={14} aria-hidden />{" "}
      <Address href={source}>{alt || "A picture on the web"}</Address>
    </span>
  );
}
