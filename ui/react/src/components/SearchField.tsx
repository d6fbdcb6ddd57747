import { Search } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";

export function SearchField(props: ComponentProps<"input">): ReactElement {
  return (
    <label className="search">
      <Search size={14} aria-hidden />
      <input type="text" dir="auto" autoComplete="off" {...props} />
    </label>
  );
}
