import type { ReactNode } from "react";
import { useShown } from "../state/store";

/** What changes the project, which a read-only screen leaves out. */
export function Editing({ children }: { children: ReactNode }): ReactNode {
  return useShown((state) => state.isReadOnly) ? null : children;
}
