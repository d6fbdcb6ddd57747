import * as Primitive from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { focusField } from "../cards/useCard";
import { showDialog, useStore } from "../state/store";
import { IconButton } from "./Button";

interface Props {
  title: string;
  description: string;
  /** Keeps the title for screen readers only. */
  isBare?: boolean;
  children: ReactNode;
}

export function Dialog({ title, description, isBare, children }: Props): ReactElement {
  const store = useStore();
  const [origin] = useState(() => ({
    element: document.activeElement,
    reveal: store.getState().reveal,
  }));
  const returnFocus = (event: Event): void => {
    event.preventDefault();
    const { reveal, dialog } = store.getState();
    if (dialog || document.activeElement !== document.body) return;
    if (reveal !== origin.reveal) focusField(store);
    else if (origin.element instanceof HTMLElement) origin.element.focus({ preventScroll: true });
  };
  // Radix's own overlay adds a style tag, which the CSP forbids.
  return (
    <Primitive.Root open onOpenChange={() => showDialog(store, null)}>
      <div className="overlay">
        <Primitive.Content className="dialog" data-bare={isBare} onCloseAutoFocus={returnFocus}>
          <div className={isBare ? "unseen" : "dialog-head"}>
            <Primitive.Title>{title}</Primitive.Title>
            <Primitive.Description>{description}</Primitive.Description>
          </div>
          {children}
          {!isBare && (
            <IconButton label="Close" icon={X} data-close onClick={() => showDialog(store, null)} />
          )}
        </Primitive.Content>
      </div>
    </Primitive.Root>
  );
}
