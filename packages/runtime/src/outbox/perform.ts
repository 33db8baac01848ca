/** Carries out one recorded effect. Each is safe to repeat, and all text in it is made inert here. */

import {
  clip,
  codeSpan,
  DEFAULT_BRANCH_ITEM,
  type Item,
  inertMarkdown,
  inertText,
  lastLabelEvent,
  notBefore,
  type OutboxEntry,
  paragraphs,
  pendingLaunch,
  plainTitle,
  type Receipt,
  readMarker,
  sameActor,
  type Write,
  withMarker,
} from '@open-autonomy/gates';
import { toRecordedSpend } from '../job/budget.ts';
import { despiteFaults, type Job } from '../job/job.ts';
import { withRuleAdvice } from '../job/rule-advice.ts';
import type { Spend } from '../ports/budgets.ts';
import { ensureStatus } from './status-comment.ts';

export type Keyed = OutboxEntry['effects'][number];
type Of<T extends Write['type']> = Keyed & { type: T };

/** GitHub takes 65,536 characters, and making text inert adds a few. */
const MAX_BODY_CHARS = 55_000;

function safe(markdown: string): string {
  return inertMarkdown(clip(markdown, MAX_BODY_CHARS));
}

function markerFor({ key }: Keyed): string {
  return `effect:${key}`;
}

/** Whether an earlier try left its comment or review, though its answer never arrived. */
async function isPosted({ host }: Job, entry: OutboxEntry, effect: Keyed, item: number): Promise<boolean> {
  if (entry.tries < 2) return false;
  const { comments, reviews } = await host.timeline(item);
  return [...comments, ...reviews].some(
    ({ author, body }) => sameActor(author, host.self) && readMarker(body) === markerFor(effect),
  );
}

/** Whether an earlier try took the label off, and a person has put it on again since. */
async function wasPutBack({ host }: Job, entry: OutboxEntry, { item, label }: Of<'remove_label'>): Promise<boolean> {
  const event = entry.tries > 1 ? lastLabelEvent(await host.timeline(item), label) : undefined;
  return event?.action === 'added' && !sameActor(event.actor, host.self) && notBefore(event.at, entry.recordedAt);
}

async function createIssue({ host }: Job, entry: OutboxEntry, effect: Of<'create_issue'>): Promise<number> {
  const marker = effect.marker ?? markerFor(effect);
  const mayExist = entry.tries > 1 || effect.marker !== undefined;
  const own = mayExist ? await host.items({ state: entry.tries > 1 ? 'all' : 'open', creator: host.self.login }) : [];
  const isIt = ({ body, state, createdAt }: Item): boolean =>
    readMarker(body) === marker && (state === 'open' || notBefore(createdAt, entry.recordedAt));
  const issue = { title: inertText(effect.title), body: withMarker(marker, safe(effect.body)), labels: effect.labels };
  return own.find(isIt)?.number ?? host.createIssue(issue);
}

/** What an earlier try opened, even if a person has closed or merged it since. */
async function pullOpenedFor({ host }: Job, { recordedAt }: OutboxEntry, branch: string): Promise<number | undefined> {
  for (const item of await host.items({ state: 'all', creator: host.self.login, since: recordedAt })) {
    const isNew = item.kind === 'pull' && notBefore(item.createdAt, recordedAt);
    if (isNew && (await host.pull(item.number)).branch === branch) return item.number;
  }
  return undefined;
}

async function openPull(
  job: Job,
  entry: OutboxEntry,
  { branch, title, body, closes }: Of<'open_pull'>,
): Promise<number> {
  const { host } = job;
  const existing = async (): Promise<number | undefined> => (await host.openPulls({ branch }))[0]?.number;
  const earlier = entry.tries > 1 ? ((await existing()) ?? (await pullOpenedFor(job, entry, branch))) : undefined;
  if (earlier) return earlier;
  try {
    return await host.openPull({
      branch,
      title: plainTitle(title),
      body: paragraphs(closes !== null && `Closes #${closes}`, safe(body)),
    });
  } catch (error) {
    const found = await existing();
    if (found) return found;
    throw error;
  }
}

/** The host closes the pull requests that are based on a branch when that is deleted, so they get another base first. */
async function deleteBranch({ host, repository }: Job, { branch, expected }: Of<'delete_branch'>): Promise<void> {
  const stacked = await host.openPulls({ base: branch });
  if (stacked.length > 0 && (await repository.tip(branch)) !== expected) return;
  for (const { number } of stacked) {
    await host.changeBase(number, host.defaultBranch);
    const why = `The base of this pull request is now ${codeSpan(host.defaultBranch)}, because the proposal on ${codeSpan(branch)} has ended. It still holds that proposal's commits.`;
    await host.comment(number, withMarker('base', why));
  }
  await repository.deleteBranch(branch, expected);
}

function receiptFor(spend: Spend | undefined): Receipt {
  return spend ? { spend: toRecordedSpend(spend) } : {};
}

async function cancelRun({ budgets, jobs }: Job, { run, revoke }: Of<'cancel_run'>): Promise<Receipt> {
  // Each goes ahead whether or not the other can.
  const [closed, cancelled] = await Promise.allSettled([
    revoke ? budgets.close(run) : undefined,
    jobs.runner.cancel(run.id),
  ]);
  if (closed.status === 'rejected') throw closed.reason;
  if (cancelled.status === 'rejected') throw cancelled.reason;
  return receiptFor(closed.value);
}

async function write(
  job: Job,
  entry: OutboxEntry,
  effect: Exclude<
    Keyed,
    { type: 'create_issue' | 'open_pull' | 'run_workflow' | 'cancel_run' | 'revoke_token' | 'notify' }
  >,
): Promise<unknown> {
  const { host, repository, jobs } = job;
  switch (effect.type) {
    case 'comment': {
      if (await isPosted(job, entry, effect, effect.item)) return;
      const mentions = effect.mention?.map((login) => `@${login}`).join(' ');
      return host.comment(effect.item, withMarker(markerFor(effect), paragraphs(mentions, safe(effect.body))));
    }
    case 'standing_comment': {
      const { comments } = await host.timeline(effect.item);
      const shown = comments.find(
        ({ author, body }) => sameActor(author, host.self) && readMarker(body) === effect.name,
      );
      const body = withMarker(effect.name, safe(effect.body));
      return shown ? host.editComment(shown.id, body) : host.comment(effect.item, body);
    }
    case 'react':
      return host.react(effect.comment);
    case 'reply': {
      const earlier = entry.tries > 1 ? await host.lineComments(effect.pull) : [];
      if (earlier.some(({ body }) => readMarker(body) === markerFor(effect))) return;
      return host.reply(effect.pull, effect.thread, withMarker(markerFor(effect), safe(effect.body)));
    }
    case 'request_review':
      return host.requestReview(effect.pull, effect.logins);
    case 'reopen':
      return host.reopenItem(effect.item);
    case 'status_comment':
      job.notes.set(effect.item, effect.body);
      return ensureStatus(job, effect.item, effect.body, entry.run);
    case 'review': {
      if (await isPosted(job, entry, effect, effect.pull)) return;
      const comments = effect.comments.map((comment) => ({ ...comment, body: safe(comment.body) }));
      return host.postReview(effect.pull, {
        sha: effect.sha,
        body: withMarker(markerFor(effect), safe(effect.body)),
        comments,
      });
    }
    case 'add_labels':
      return host.addLabels(effect.item, effect.labels);
    case 'remove_label':
      if (await wasPutBack(job, entry, effect)) return;
      return host.removeLabel(effect.item, effect.label);
    case 'edit_issue': {
      const body = effect.body && (effect.marker ? withMarker(effect.marker, safe(effect.body)) : safe(effect.body));
      return host.editItem(effect.item, { title: effect.title && plainTitle(effect.title), body });
    }
    case 'close':
      return host.closeItem(effect.item, effect.reason);
    case 'launch':
      if (job.view && !pendingLaunch(job.view.index, effect.agent, effect.item)) return;
      return jobs.runner.launch({ agent: effect.agent, ref: effect.item?.toString() });
    case 'push':
      // A person may have pushed on top of an earlier try, and a refusal now would orphan its pull request.
      if (entry.tries > 1 && !effect.expected && (await pullOpenedFor(job, entry, effect.branch))) return;
      return repository.push(effect.branch, effect.sha, effect.expected).catch(async (error: unknown) => {
        throw await withRuleAdvice(job, effect.branch, error);
      });
    case 'delete_branch':
      return deleteBranch(job, effect);
    case 'start_checks':
      return jobs.startChecks(effect.item, effect.sha);
    case 'watch_branch':
      return jobs.wakeControl(DEFAULT_BRANCH_ITEM, true);
    case 'commit_status':
      return host.setStatus(effect.sha, { name: effect.name, state: effect.state, description: effect.description });
    case 'resolve_threads':
      return host.resolveThreads(effect.pull);
    case 'disarm':
      return host.disarmAutoMerge(effect.pull);
  }
}

export async function perform(job: Job, entry: OutboxEntry, effect: Keyed): Promise<Receipt> {
  switch (effect.type) {
    case 'create_issue':
      return { number: await createIssue(job, entry, effect) };
    case 'open_pull': {
      const number = await openPull(job, entry, effect);
      // A label is not worth losing the pull request for.
      await despiteFaults(job, async () => effect.labels?.length && job.host.addLabels(number, effect.labels));
      return { number };
    }
    case 'run_workflow':
      return { run: await job.host.dispatchWorkflow(effect.file, effect.branch ?? job.host.defaultBranch) };
    case 'cancel_run':
      return cancelRun(job, effect);
    case 'revoke_token':
      return receiptFor(await job.budgets.close(effect.run));
    case 'notify':
      // No surface can tell us whether an earlier try arrived, and the notice is on the issue in any case.
      return entry.tries > 1
        ? {}
        : { deliveries: await job.notify({ item: effect.item, title: effect.title, text: effect.text }) };
    default:
      await write(job, entry, effect);
      return {};
  }
}
