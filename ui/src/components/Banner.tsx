import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Tone } from "./Badge";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface Props {
  tone: Tone;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Banner({ tone, title, actions, children }: Props): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className="banner" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon size={17} aria-hidden />
      <div className="banner-body">
        <strong>{title}</strong>
        {children}
      </div>
      {actions && <div className="actions">{actions}</div>}
    </div>
  );
}
