import type { ComponentProps, ReactElement } from "react";

export function Button({
  isPrimary,
  ...rest
}: ComponentProps<"button"> & { isPrimary?: boolean }): ReactElement {
  const look = isPrimary
    ? "bg-primary text-primary-foreground"
    : "hover:bg-accent aria-[current=true]:bg-accent";
  return (
    <button
      type="button"
      className={`rounded-sm px-3 py-1.5 text-left text-sm font-medium disabled:opacity-40 aria-disabled:opacity-40 ${look}`}
      {...rest}
    />
  );
}
