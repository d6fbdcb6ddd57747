// What the agent has changed in a plan since the person began to read it.

import { useEffect } from "react";
import type { Plan } from "../../backend";
import { useApp } from "../../state/store";

export function markPlanSeen(project: string, plan: Plan): void {
  useApp.setState(({ seenPlans }) => ({ seenPlans: { ...seenPlans, [project]: plan } }));
}

export function useSeenPlan(project: string, plan: Plan): Plan {
  const seen = useApp(({ seenPlans }) => seenPlans[project]);
  useEffect(() => {
    if (!seen) markPlanSeen(project, plan);
  }, [project, plan, seen]);
  return seen ?? plan;
}

export function removedParts(seen: Plan, plan: Plan): string[] {
  const partsOf = ({ domain, files, plan: steps }: Plan): string[] => [
    ...domain,
    ...files.map(({ path }) => path),
    ...steps,
  ];
  const kept = new Set(partsOf(plan));
  return partsOf(seen).filter((part) => !kept.has(part));
}
