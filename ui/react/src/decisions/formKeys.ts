import type { KeyboardEvent } from "react";

export function returnToCard(element: HTMLElement): void {
  element.closest("article")?.focus({ preventScroll: true });
}

/** As in a note: Escape leaves the field with its words kept, and Ctrl with Enter is done with it. */
export function leaveForm(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const submits = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (!submits && event.key !== "Escape") return;
  event.preventDefault();
  if (submits) event.currentTarget.form?.requestSubmit();
  else returnToCard(event.currentTarget);
}
