import type { ReactElement } from "react";

interface Props<T> {
  label: string;
  options: { value: T; label: string; count?: number }[];
  value: T;
  onChange: (value: T) => void;
}

/** A filter: one of a few options. */
export function Chips<T extends string>({
  label,
  options,
  value,
  onChange,
}: Props<T>): ReactElement {
  return (
    <fieldset className="chips" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
          {option.count !== undefined && <span className="count"> {option.count}</span>}
        </button>
      ))}
    </fieldset>
  );
}
