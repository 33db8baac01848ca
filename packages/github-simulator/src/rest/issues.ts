import { announceItem, closeItem, editItem, newItem, reopenItem, setAssignees, setLabels } from '../hosting/items.ts';
import { diffBase } from '../hosting/mergeability.ts';
import { atLeast, type User } from '../model/access.ts';
import { ApiError, notFound } from '../model/errors.ts';
import type { Item } from '../model/repository.ts';
import { type Call, created, forbidden, list, ordered, query, type Route, refuseQuery, route } from './route.ts';
import { type Shape, userShape } from './shapes/accounts.ts';
import { gitCommitShape } from './shapes/commits.ts';
import { commentShape, eventShape, issueShape } from './shapes/issues.ts';
import { reviewShape } from './shapes/pulls.ts';

export function toItem(call: Call): Item {
  return call.repository.item(Number(call.param('issue_number')));
}

/** Whether the caller may set labels and assignees. A job's token passes, because the route has checked its scope. */
function canTriage({ repository, by }: Call): boolean {
  return by.grant !== undefined || atLeast(repository.roleOf(by.user), 'triage');
}

export function hasState(call: Call, item: Item): boolean {
  const state = query(call, 'state') ?? 'open';
  return state === 'all' || item.state === state;
}

/** GitHub drops the names of people who cannot be assigned, without a word. */
function assignable({ world, repository }: Call, logins: string[]): User[] {
  const users = logins.flatMap((login) => world.users.get(login.toLowerCase()) ?? []);
  return users.filter((user) => atLeast(repository.roleOf(user), 'triage'));
}

/** Sets the labels and assignees of a request. GitHub silently drops those of someone who may not set them. */
async function applyTriage(call: Call, item: Item): Promise<void> {
  if (!canTriage(call)) return;
  const [labels, assignees] = [call.body.texts('labels'), call.body.texts('assignees')];
  if (labels) await setLabels(call, item, labels);
  if (assignees) await setAssignees(call, item, assignable(call, assignees));
}

export async function applyEdits(call: Call, item: Item): Promise<void> {
  const { body } = call;
  if (!canTriage(call) && item.author !== call.by.user) forbidden(call.by);
  const state = body.oneOf('state', ['open', 'closed']);
  const reason = body.oneOf('state_reason', ['completed', 'not_planned', 'duplicate', 'reopened']);
  await editItem(call, item, body.text('title'), body.has('body') ? (body.text('body') ?? null) : undefined);
  if (state === 'closed') await closeItem(call, item, reason);
  if (state === 'open') await reopenItem(call, item);
}

function listIssues(call: Call): unknown {
  refuseQuery(call, 'milestone', 'mentioned', 'type');
  const labels = query(call, 'labels')?.toLowerCase().split(',').filter(Boolean) ?? [];
  const [creator, assignee] = [query(call, 'creator')?.toLowerCase(), query(call, 'assignee')?.toLowerCase()];
  const isAssigned = ({ assignees }: Item): boolean =>
    assignee === 'none'
      ? assignees.length === 0
      : assignees.some((user) => assignee === '*' || user.login.toLowerCase() === assignee);
  const items = call.repository.items.filter(
    (item) =>
      hasState(call, item) &&
      labels.every((name) => item.labels.some((label) => label.name.toLowerCase() === name.trim())) &&
      (!creator || item.author.login.toLowerCase() === creator) &&
      (!assignee || isAssigned(item)),
  );
  return list(
    call,
    ordered(call, items, (item) => item, 'desc'),
    (item) => issueShape(call, item),
  );
}

async function timeline(call: Call, item: Item): Promise<Shape[]> {
  const entries = [
    ...item.events.map((event) => ({ at: event.at, id: event.id, shape: eventShape(call, event) })),
    ...item.comments.map((comment) => {
      const shape = commentShape(call, item, comment);
      return { at: comment.createdAt, id: comment.id, shape: { ...shape, event: 'commented', actor: shape.user } };
    }),
  ];
  for (const other of call.repository.referrers(item)) {
    const times = { created_at: other.createdAt, updated_at: other.createdAt };
    const shape = {
      event: 'cross-referenced',
      actor: userShape(call.world, other.author),
      ...times,
      source: { type: 'issue', issue: issueShape(call, other) },
    };
    entries.push({ at: other.createdAt, id: other.id, shape });
  }
  const { pull } = item;
  if (pull) {
    for (const review of pull.reviews) {
      const shape = { ...reviewShape(call, pull, review), event: 'reviewed', state: review.state.toLowerCase() };
      entries.push({ at: review.submittedAt, id: review.id, shape });
    }
    for (const commit of await call.repository.git.commits(await diffBase(call.repository, pull), pull.headSha)) {
      entries.push({
        at: commit.committer.date,
        id: 0,
        shape: { ...gitCommitShape(call, commit), event: 'committed' },
      });
    }
  }
  return entries.sort((a, b) => a.at.localeCompare(b.at) || a.id - b.id).map((entry) => entry.shape);
}

/** Of the rendering, only the pictures are modelled. */
function renderImages(markdown: string): string {
  return markdown.replace(/!\[[^\]]*\]\(([^)\s]+)\)/g, '<img src="$1" alt="">');
}

export const issueRoutes: Route[] = [
  route('GET /issues', 'issues:read', listIssues),
  route('POST /issues', ['issues:write', 'read'], async (call) => {
    call.body.refuse('milestone', 'type');
    const item = newItem(call, call.body.required('title'), call.body.text('body') ?? null);
    await applyTriage(call, item);
    await announceItem(call, item, 'opened', `opened issue #${item.number}: ${item.title}`);
    return created(issueShape(call, item));
  }),
  route('GET /issues/events', 'issues:read', (call) => {
    const events = call.repository.items.flatMap((item) => item.events.map((event) => ({ item, event })));
    events.sort((a, b) => b.event.id - a.event.id);
    return list(call, events, ({ item, event }) => ({ ...eventShape(call, event), issue: issueShape(call, item) }));
  }),
  route('GET /issues/{issue_number}', 'item:read', (call) => ({
    ...issueShape(call, toItem(call)),
    ...(call.headers.accept?.includes('.full') && { body_html: renderImages(toItem(call).body ?? '') }),
  })),
  route('PATCH /issues/{issue_number}', ['item:write', 'read'], async (call) => {
    call.body.refuse('milestone', 'type');
    const item = toItem(call);
    await applyEdits(call, item);
    await applyTriage(call, item);
    return issueShape(call, item);
  }),
  route('GET /issues/{issue_number}/sub_issues', 'issues:read', (call) => {
    const parts = call.repository.items.filter(({ parent }) => parent === toItem(call));
    return list(call, parts, (item) => issueShape(call, item));
  }),
  route('POST /issues/{issue_number}/sub_issues', ['issues:write', 'triage'], (call) => {
    const [parent, id] = [toItem(call), call.body.integer('sub_issue_id')];
    const part = call.repository.items.find((item) => item.id === id && !item.pull) ?? notFound();
    if (part.parent || part === parent) throw new ApiError(422, 'Sub issue may only have one parent');
    part.parent = parent;
    return created(issueShape(call, parent));
  }),
  route('POST /issues/{issue_number}/assignees', ['item:write', 'triage'], async (call) => {
    const item = toItem(call);
    await setAssignees(call, item, [...item.assignees, ...assignable(call, call.body.texts('assignees') ?? [])]);
    return created(issueShape(call, item));
  }),
  route('DELETE /issues/{issue_number}/assignees', ['item:write', 'triage'], async (call) => {
    const item = toItem(call);
    const removed = assignable(call, call.body.texts('assignees') ?? []);
    const kept = item.assignees.filter((user) => !removed.includes(user));
    await setAssignees(call, item, kept);
    return issueShape(call, item);
  }),
  route('GET /issues/{issue_number}/events', 'item:read', (call) =>
    list(call, toItem(call).events, (event) => eventShape(call, event)),
  ),
  route('GET /issues/{issue_number}/timeline', 'item:read', async (call) =>
    list(call, await timeline(call, toItem(call)), (entry) => entry),
  ),
];
