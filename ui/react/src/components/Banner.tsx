import {
  CircleAlert,
  CircleCheck,
  Info,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Tone } from "./Badge";
import { Editing } from "./Editing";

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
  isBusy?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Banner({ tone, title, isBusy, actions, children }: Props): ReactElement {
  const Icon = isBusy ? LoaderCircle : ICONS[tone];
  return (
    <div
      className="banner"
      data-tone={tone}
      data-alert={tone === "bad" || tone === "warn" ? title : undefined}
      role={tone === "bad" ? "alert" : "status"}
    >
      <Icon size={17} data-spins={isBusy} aria-hidden />
      <div className="banner-body">
        <strong>{title}</strong>
        {children}
      </div>
      <Editing>{actions && <div className="actions">{actions}</div>}</Editing>
    </div>
  );
}
