import {
  Alerts,
  act,
  Badge,
  Banner,
  Banners,
  Button,
  Details,
  Empty,
  Markdown,
  ProblemText,
  plural,
  TextList,
} from "clarify-react/app";
import { ClipboardList } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import {
  type Approach,
  commands,
  type MissionState,
  type PlanReview,
  type ProjectView,
} from "../../backend";
import { store } from "../../state/store";
import { markPlanSeen, removedParts, useSeenPlan } from "./changes";

const APPROACHES: Record<Approach, string> = {
  "atomic-edit": "Too small for a mission",
  proceed: "A good size for one mission",
  decompose: "Too large for one mission",
};
const APPROVED: Partial<Record<MissionState, string>> = {
  planned: "The mission is planned",
  under_way: "The mission is under way",
  completed: "The mission is complete",
};

function Verdict({ view, review }: { view: ProjectView; review: PlanReview }): ReactElement {
  const approved = APPROVED[view.check.mission];
  const canApprove = view.controls.can_approve_plan;
  const approve = (): void =>
    void act(store, "The plan was not approved.", (project) =>
      commands.generateMission(project, review.digest),
    );
  if (approved) {
    return (
      <Banner tone="good" title={approved}>
        <p>Your questions and answers are kept in the mission file.</p>
      </Banner>
    );
  }
  return (
    <Banner
      tone={canApprove ? "accent" : "neutral"}
      title={
        canApprove ? "This plan is ready for your approval" : "This plan cannot be approved yet"
      }
      actions={
        <Button tone="primary" disabled={!canApprove} onClick={approve}>
          Approve plan
        </Button>
      }
    >
      <p>
        {canApprove
          ? "Approving writes the mission, with your answers in it."
          : view.controls.sentence}
      </p>
    </Banner>
  );
}

function Review({ project, review }: { project: string; review: PlanReview }): ReactElement {
  const { plan, analysis, validation } = review;
  const seen = useSeenPlan(project, plan);
  const mark = (isKnown: boolean): ReactNode =>
    !isKnown && (
      <>
        {" "}
        <Badge tone="accent">Changed</Badge>
      </>
    );
  const warnings = [...analysis.warnings, ...validation.warnings];
  return (
    <>
      {JSON.stringify(plan) !== JSON.stringify(seen) && (
        <Banner
          tone="warn"
          title="The agent changed the plan while you were reading it"
          actions={<Button onClick={() => markPlanSeen(project, plan)}>Mark as seen</Button>}
        >
          <TextList items={removedParts(seen, plan).map((part) => `No longer in it: ${part}`)} />
        </Banner>
      )}
      {validation.security_issues.length > 0 && (
        <Banner tone="bad" title="The plan is not safe">
          <TextList items={validation.security_issues} />
        </Banner>
      )}
      {validation.errors.length > 0 && (
        <Banner tone="bad" title="The plan is incomplete">
          <TextList items={validation.errors} />
        </Banner>
      )}
      <div className="card">
        <div className="card-head">
          <h2>
            {plan.intent || "No intent is given"}
            {mark(plan.intent === seen.intent)}
          </h2>
          <Badge tone={analysis.recommendation === "proceed" ? "good" : "warn"}>
            Track {analysis.track}
          </Badge>
        </div>
        <dl className="fields">
          <dt>Size</dt>
          <dd>
            {APPROACHES[analysis.recommendation]}.{" "}
            <span className="muted">{analysis.reasoning}</span>
          </dd>
          <dt>Domains</dt>
          <dd className="actions wrapping">
            {plan.domain.length > 0
              ? plan.domain.map((name) => <Badge key={name}>{name}</Badge>)
              : "None named"}
            {mark(plan.domain.every((name) => seen.domain.includes(name)))}
          </dd>
          <dt>Files</dt>
          <dd>
            <ul>
              {plan.files.map(({ path, action }) => (
                <li key={path}>
                  <code>{path}</code> <span className="muted small">{action}</span>
                  {mark(seen.files.some((file) => file.path === path && file.action === action))}
                </li>
              ))}
            </ul>
          </dd>
          <dt>Steps</dt>
          <dd>
            <ol className="steps">
              {plan.plan.map((step, at) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its position
                <li key={at}>
                  <Markdown text={step} isInline />
                  {mark(seen.plan.includes(step))}
                </li>
              ))}
            </ol>
          </dd>
          <dt>Checked by</dt>
          <dd>
            {plan.verification ? <code>{plan.verification}</code> : "Nothing"}
            {mark(plan.verification === seen.verification)}
          </dd>
        </dl>
      </div>
      {warnings.length > 0 && (
        <Details summary={`${plural(warnings.length, "thing")} to be aware of`}>
          <TextList items={warnings} />
        </Details>
      )}
    </>
  );
}

export function Plan({ view }: { view: ProjectView }): ReactElement {
  const { plan } = view.files;
  return (
    <div className="scroller">
      <div className="page stack">
        <Alerts>
          <Banners view={view} file={undefined} />
        </Alerts>
        {plan?.problem && (
          <Banner
            tone="bad"
            title={
              plan.review
                ? "You are seeing the last good version of the plan"
                : "The plan cannot be read"
            }
          >
            <ProblemText problem={plan.problem} />
          </Banner>
        )}
        {plan?.review && <Verdict view={view} review={plan.review} />}
        {plan?.review && <Review project={view.id} review={plan.review} />}
        {!plan && (
          <Empty
            icon={ClipboardList}
            title="No plan yet"
            text="The agent writes one once the questions are answered. It appears here by itself."
          />
        )}
      </div>
    </div>
  );
}
