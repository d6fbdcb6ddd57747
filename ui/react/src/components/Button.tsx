import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { Shortcut } from "./Shortcut";

interface Props extends ComponentProps<"button"> {
  tone?: "primary" | "plain" | "quiet";
  icon?: LucideIcon;
  /** The key that does the same. */
  shortcut?: string;
}

export function Button({
  tone = "plain",
  icon: Icon,
  shortcut,
  children,
  ...rest
}: Props): ReactElement {
  return (
    <button
      type="button"
      className="button"
      data-tone={tone}
      aria-keyshortcuts={shortcut}
      {...rest}
    >
      {Icon && <Icon size={15} aria-hidden />}
      {children}
      {shortcut && <Shortcut name={shortcut} />}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { label: string }): ReactElement {
  return <Button tone="quiet" data-square aria-label={label} title={label} {...rest} />;
}
