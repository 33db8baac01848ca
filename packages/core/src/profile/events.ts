/** How a profile's `event` trigger is served on GitHub. */
export type EventRoute =
  /** The agent's workflow listens to it. */
  | 'workflow'
  /** It means `/agent <name>`, which the control workflow hears. */
  | 'command'
  /** The control workflow's sweep looks at pull requests. */
  | 'sweep'
  /** It would run a workflow from outside the default branch, or on another run's say-so. */
  | 'none';

export interface EventKind {
  route: EventRoute;
  types: string[];
}

function kind(route: EventRoute, types = ''): EventKind {
  return { route, types: types.split(' ').filter(Boolean) };
}

const EDITS = 'created edited deleted';
const PULL_REQUEST =
  'assigned unassigned labeled unlabeled opened edited closed reopened synchronize converted_to_draft ready_for_review locked unlocked enqueued dequeued milestoned demilestoned review_requested review_request_removed auto_merge_enabled auto_merge_disabled';

/** GitHub's events, with their activity types. */
export const EVENTS: ReadonlyMap<string, EventKind> = new Map(
  Object.entries({
    issues: kind(
      'workflow',
      'opened edited deleted transferred pinned unpinned closed reopened assigned unassigned labeled unlabeled locked unlocked milestoned demilestoned typed untyped',
    ),
    issue_comment: kind('command', EDITS),
    pull_request: kind('sweep', PULL_REQUEST),
    pull_request_target: kind('sweep', PULL_REQUEST),
    push: kind('workflow'),
    repository_dispatch: kind('workflow'),
    discussion: kind(
      'workflow',
      `${EDITS} transferred pinned unpinned labeled unlabeled locked unlocked category_changed answered unanswered`,
    ),
    discussion_comment: kind('workflow', EDITS),
    label: kind('workflow', EDITS),
    milestone: kind('workflow', `${EDITS} closed opened`),
    branch_protection_rule: kind('workflow', EDITS),
    check_run: kind('workflow', 'created rerequested completed requested_action'),
    check_suite: kind('workflow', 'completed'),
    status: kind('workflow'),
    delete: kind('workflow'),
    fork: kind('workflow'),
    gollum: kind('workflow'),
    page_build: kind('workflow'),
    public: kind('workflow'),
    watch: kind('workflow', 'started'),
    create: kind('none'),
    deployment: kind('none'),
    deployment_status: kind('none'),
    merge_group: kind('none', 'checks_requested'),
    pull_request_review: kind('none', 'submitted edited dismissed'),
    pull_request_review_comment: kind('none', EDITS),
    registry_package: kind('none', 'published updated'),
    release: kind('none', `${EDITS} published unpublished prereleased released`),
    workflow_call: kind('none'),
    workflow_run: kind('none', 'completed requested in_progress'),
  }),
);

/** The keys that `config` may have for an event. */
export function listConfigKeys(event: string): string[] {
  const filters = ['branches', 'branches-ignore', 'paths', 'paths-ignore'];
  if (event === 'push') return filters;
  if (event === 'issues') return ['types', 'labels'];
  if (event === 'workflow_run') return ['types', 'workflows', 'branches', 'branches-ignore'];
  if (EVENTS.get(event)?.route === 'sweep') return ['types', 'branches', 'branches-ignore'];
  return event === 'repository_dispatch' || EVENTS.get(event)?.types.length ? ['types'] : [];
}

/** The sweep sees a pull request that is new to it, or a new head. It cannot tell how a new one came to be open. */
export const NEWLY_OPEN = ['opened', 'reopened', 'ready_for_review'];

/** The activity types that can be honoured, where those are not all of the event's. */
export function servedTypes(event: string, types: readonly string[]): string[] | undefined {
  const route = EVENTS.get(event)?.route;
  if (route === 'command') return ['created'];
  return route === 'sweep' ? [...(types.includes('opened') ? NEWLY_OPEN : ['opened']), 'synchronize'] : undefined;
}
