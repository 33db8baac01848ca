import type { Caller, User } from '../model/access.ts';
import { invalid } from '../model/errors.ts';
import type { Comment, ItemEvent, Label } from '../model/items.ts';
import type { Item, Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { commentShape, issueShape, labelShape } from '../rest/shapes/issues.ts';
import { simplePullShape } from '../rest/shapes/pulls.ts';

/** Who acts, and where. */
export interface Act {
  world: World;
  repository: Repository;
  by: Caller;
}

const MAX_BODY = 65_536;
const MAX_TITLE = 256;
const MAX_LABEL = 50;
const MAX_LABEL_DESCRIPTION = 100;

function limit(resource: string, field: string, text: string | null | undefined, max: number): void {
  if (text && text.length > max && [...text].length > max) {
    invalid(resource, `${field} is too long (maximum is ${max} characters)`);
  }
}

export function checkBody(resource: string, body: string | null | undefined): void {
  limit(resource, 'body', body, MAX_BODY);
}

function checkTitle(title: string): void {
  if (!title.trim()) invalid('Issue', "title can't be blank", 'missing_field');
  limit('Issue', 'title', title, MAX_TITLE);
}

export function checkLabel(name: string, description?: string | null): void {
  if (!name.trim()) invalid('Label', "name can't be blank", 'invalid');
  limit('Label', 'name', name, MAX_LABEL);
  limit('Label', 'description', description, MAX_LABEL_DESCRIPTION);
}

export function record(act: Act, item: Item, event: string, extra: Partial<ItemEvent> = {}): void {
  item.updatedAt = act.world.clock.stamp();
  item.events.push({ id: act.world.nextId(), event, actor: act.by.user, at: item.updatedAt, ...extra });
}

/** Announces an action on an item, as an `issues` or a `pull_request` event. */
export function announceItem(act: Act, item: Item, action: string, text: string, extra: object = {}): Promise<void> {
  const { pull, number } = item;
  return act.world.announce({
    repository: act.repository,
    by: act.by,
    event: pull ? 'pull_request' : 'issues',
    action,
    item,
    text,
    payload: () =>
      pull
        ? { number, pull_request: { ...simplePullShape(act, pull), merged: Boolean(pull.merged) }, ...extra }
        : { issue: issueShape(act, item), ...extra },
  });
}

export function newItem({ world, repository, by }: Act, title: string, body: string | null): Item {
  checkTitle(title);
  checkBody('Issue', body);
  const now = world.clock.stamp();
  const item: Item = {
    id: world.nextId(),
    number: repository.items.length + 1,
    title,
    body: body || null,
    author: by.user,
    state: 'open',
    stateReason: null,
    labels: [],
    assignees: [],
    comments: [],
    events: [],
    edits: [],
    createdAt: now,
    updatedAt: now,
  };
  repository.items.push(item);
  return item;
}

export async function editItem(act: Act, item: Item, title?: string, body?: string | null): Promise<void> {
  if (title !== undefined) checkTitle(title);
  checkBody('Issue', body);
  const changes: Record<string, { from: string }> = {};
  if (title !== undefined && title !== item.title) {
    changes.title = { from: item.title };
    record(act, item, 'renamed', { rename: { from: item.title, to: title } });
    item.title = title;
  }
  if (body !== undefined && (body || null) !== item.body) {
    changes.body = { from: item.body ?? '' };
    item.body = body || null;
    item.updatedAt = act.world.clock.stamp();
    item.edits.push({ by: act.by.user, at: item.updatedAt });
  }
  if (changes.title || changes.body) await announceItem(act, item, 'edited', `edited #${item.number}`, { changes });
}

export async function closeItem(act: Act, item: Item, reason: string = 'completed'): Promise<void> {
  if (item.state === 'closed') return;
  if (item.pull) {
    item.pull.autoMerge = undefined;
    if (!item.pull.merged) item.pull.baseSha = act.repository.tip(item.pull.base) ?? item.pull.baseSha;
  }
  item.state = 'closed';
  item.stateReason = item.pull ? null : reason;
  item.closed = { by: act.by.user, at: act.world.clock.stamp() };
  record(act, item, 'closed', { stateReason: item.stateReason });
  await announceItem(act, item, 'closed', `${item.pull?.merged ? 'merged' : 'closed'} #${item.number}`);
}

export async function reopenItem(act: Act, item: Item): Promise<void> {
  if (item.state === 'open') return;
  const { pull } = item;
  if (pull?.merged) invalid('PullRequest', 'state cannot be changed. The pull request has been merged.');
  if (pull && pull.headRepository.tip(pull.head) !== pull.headSha) {
    invalid('PullRequest', `state cannot be changed. The ${pull.head} branch was force-pushed or recreated.`);
  }
  item.state = 'open';
  item.stateReason = pull ? null : 'reopened';
  item.closed = undefined;
  record(act, item, 'reopened');
  await announceItem(act, item, 'reopened', `reopened #${item.number}`);
}

/** GitHub creates a label that is applied before it exists. */
export function labelNamed({ world, repository }: Omit<Act, 'by'>, name: string): Label {
  const label = repository.labels.get(name.toLowerCase()) ?? {
    id: world.nextId(),
    name,
    color: 'ededed',
    description: null,
  };
  repository.labels.set(name.toLowerCase(), label);
  return label;
}

export async function addLabels(act: Act, item: Item, names: string[]): Promise<void> {
  for (const name of names) checkLabel(name);
  const added = [...new Set(names.map((name) => labelNamed(act, name)))].filter((one) => !item.labels.includes(one));
  item.labels.push(...added);
  for (const label of added) {
    record(act, item, 'labeled', { label: { name: label.name, color: label.color } });
    const text = `labelled #${item.number} ${label.name}`;
    await announceItem(act, item, 'labeled', text, { label: labelShape(act, label) });
  }
}

export async function removeLabel(act: Act, item: Item, label: Label): Promise<void> {
  item.labels = item.labels.filter((other) => other !== label);
  record(act, item, 'unlabeled', { label: { name: label.name, color: label.color } });
  const text = `removed ${label.name} from #${item.number}`;
  await announceItem(act, item, 'unlabeled', text, { label: labelShape(act, label) });
}

export async function setLabels(act: Act, item: Item, names: string[]): Promise<void> {
  const kept = new Set(names.map((name) => name.toLowerCase()));
  await addLabels(act, item, names);
  for (const label of item.labels) if (!kept.has(label.name.toLowerCase())) await removeLabel(act, item, label);
}

export async function setAssignees(act: Act, item: Item, assignees: User[]): Promise<void> {
  const before = item.assignees;
  item.assignees = [...new Set(assignees)];
  for (const assignee of new Set([...before, ...assignees])) {
    if (before.includes(assignee) && assignees.includes(assignee)) continue;
    const action = before.includes(assignee) ? 'unassigned' : 'assigned';
    record(act, item, action, { assignee });
    await announceItem(act, item, action, `${action} ${assignee.login} on #${item.number}`);
  }
}

function announceComment(act: Act, item: Item, comment: Comment, action: string, text: string): Promise<void> {
  item.updatedAt = act.world.clock.stamp();
  return act.world.announce({
    repository: act.repository,
    by: act.by,
    event: 'issue_comment',
    action,
    item,
    text,
    payload: () => ({ issue: issueShape(act, item), comment: commentShape(act, item, comment) }),
  });
}

function checkComment(body: string): void {
  if (!body.trim()) invalid('IssueComment', 'Body cannot be blank', 'unprocessable');
  checkBody('IssueComment', body);
}

export async function addComment(act: Act, item: Item, body: string): Promise<Comment> {
  checkComment(body);
  const now = act.world.clock.stamp();
  const comment = { id: act.world.nextId(), author: act.by.user, body, createdAt: now, updatedAt: now };
  item.comments.push(comment);
  const shown = body.replace(/<!--.*?-->/gs, '').trim();
  await announceComment(act, item, comment, 'created', `commented on #${item.number}: ${shown.split(/\r?\n/, 1)[0]}`);
  return comment;
}

export async function editComment(act: Act, item: Item, comment: Comment, body: string): Promise<void> {
  checkComment(body);
  if (body === comment.body) return;
  comment.body = body;
  comment.updatedAt = act.world.clock.stamp();
  comment.edits = [...(comment.edits ?? []), { by: act.by.user, at: comment.updatedAt }];
  await announceComment(act, item, comment, 'edited', `edited a comment on #${item.number}`);
}

export async function deleteComment(act: Act, item: Item, comment: Comment): Promise<void> {
  item.comments = item.comments.filter((other) => other !== comment);
  await announceComment(act, item, comment, 'deleted', `deleted a comment on #${item.number}`);
}
