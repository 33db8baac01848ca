/** Carries out one recorded write. Each is safe to repeat, and all text in it is made inert here. */

import {
  clip,
  codeSpan,
  DEFAULT_BRANCH_ITEM,
  type Item,
  inertMarkdown,
  inertText,
  lastLabelEvent,
  MAX_BODY_CHARS,
  notBefore,
  type OutboxEntry,
  type PlainWrite,
  paragraphs,
  pendingLaunch,
  plainTitle,
  type Receipt,
  readMarker,
  renderDescription,
  sameActor,
  type Write,
  withMarker,
} from '@open-autonomy/gates';
import { findBaseBranch } from '../job/base-branch.ts';
import { toRecordedSpend } from '../job/budget.ts';
import { despiteFaults, type Job } from '../job/job.ts';
import { withRuleAdvice } from '../job/rule-advice.ts';
import type { Spend } from '../ports/budgets.ts';
import { ensureStatus } from './status-comment.ts';

export type Keyed = OutboxEntry['effects'][number];
type Of<T extends Write['type']> = Keyed & { type: T };

function safe(markdown: string): string {
  return inertMarkdown(clip(markdown, MAX_BODY_CHARS));
}

function markerFor({ key }: Keyed): string {
  return `effect:${key}`;
}

/** Whether an earlier try left its comment or review, though its answer never arrived. */
async function isPosted({ host }: Job, entry: OutboxEntry, write: Keyed, item: number): Promise<boolean> {
  if (entry.tries < 2) return false;
  const { comments, reviews } = await host.timeline(item);
  return [...comments, ...reviews].some(
    ({ author, body }) => sameActor(author, host.self) && readMarker(body) === markerFor(write),
  );
}

/** Whether an earlier try took the label off, and a person has put it on again since. */
async function wasPutBack({ host }: Job, entry: OutboxEntry, { item, label }: Of<'remove_label'>): Promise<boolean> {
  const event = entry.tries > 1 ? lastLabelEvent(await host.timeline(item), label) : undefined;
  return event?.action === 'added' && !sameActor(event.actor, host.self) && notBefore(event.at, entry.recordedAt);
}

async function createIssue({ host }: Job, entry: OutboxEntry, write: Of<'create_issue'>): Promise<number> {
  const marker = write.marker ?? markerFor(write);
  const mayExist = entry.tries > 1 || write.marker !== undefined;
  const own = mayExist ? await host.items({ state: entry.tries > 1 ? 'all' : 'open', creator: host.self.login }) : [];
  const isIt = ({ body, state, createdAt }: Item): boolean =>
    readMarker(body) === marker && (state === 'open' || notBefore(createdAt, entry.recordedAt));
  const issue = { title: inertText(write.title), body: withMarker(marker, safe(write.body)), labels: write.labels };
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
      base: findBaseBranch(job),
      title: plainTitle(title),
      body: renderDescription({ body, closes }),
    });
  } catch (error) {
    const found = await existing();
    if (found) return found;
    throw error;
  }
}

/** Deletes a branch. The pull requests that are based on it get another base first, since the host would close them. */
async function deleteBranch(job: Job, { branch, expected }: Of<'delete_branch'>): Promise<void> {
  const [{ host, repository }, base] = [job, findBaseBranch(job)];
  const stacked = await host.openPulls({ base: branch });
  if (stacked.length > 0 && (await repository.tip(branch)) !== expected) return;
  for (const { number } of stacked) {
    await host.changeBase(number, base);
    const why = `The base of this pull request is now ${codeSpan(base)}, because the proposal on ${codeSpan(branch)} has ended. It still holds that proposal's commits.`;
    await host.comment(number, withMarker('base', why));
  }
  await repository.deleteBranch(branch, expected);
}

function receiptFor(spend: Spend | undefined): Receipt {
  return spend ? { spend: toRecordedSpend(spend) } : {};
}

async function cancelRun({ budgets, jobs }: Job, { run, revoke }: Of<'cancel_run'>): Promise<Receipt> {
  // Close the budget and cancel the run independently, so that either goes ahead if the other fails.
  const [closed, cancelled] = await Promise.allSettled([
    revoke ? budgets.close(run) : undefined,
    jobs.runner.cancel(run.id),
  ]);
  if (closed.status === 'rejected') throw closed.reason;
  if (cancelled.status === 'rejected') throw cancelled.reason;
  return receiptFor(closed.value);
}

/** The functions that perform each type of write. Only the results of those in `WITH_RECEIPT` are passed on. */
type Performers<Types extends Write['type'], Result> = {
  [Type in Types]: (job: Job, entry: OutboxEntry, write: Of<Type>) => Promise<Result>;
};

const WITH_RECEIPT = {
  create_issue: async (job, entry, write) => ({ number: await createIssue(job, entry, write) }),
  async open_pull(job, entry, write) {
    const number = await openPull(job, entry, write);
    // Go on if labelling fails, since a label is not worth losing the pull request for.
    await despiteFaults(job, async () => write.labels?.length && job.host.addLabels(number, write.labels));
    return { number };
  },
  run_workflow: async ({ host }, _, { file, branch }) => ({
    run: await host.dispatchWorkflow(file, branch ?? host.defaultBranch),
  }),
  cancel_run: (job, _, write) => cancelRun(job, write),
  revoke_token: async ({ budgets }, _, { run }) => receiptFor(await budgets.close(run)),
  // Notify on the first try only. No surface can tell us whether an earlier try arrived, and the notice is on the issue
  // in any case.
  notify: async (job, { tries }, { item, title, text }) =>
    tries > 1 ? {} : { deliveries: await job.notify({ item, title, text }) },
} satisfies Performers<
  'create_issue' | 'open_pull' | 'run_workflow' | 'cancel_run' | 'revoke_token' | 'notify',
  Receipt
>;

const OTHERS: Performers<Exclude<Write['type'], keyof typeof WITH_RECEIPT | PlainWrite['type']>, unknown> = {
  async comment(job, entry, write) {
    if (await isPosted(job, entry, write, write.item)) return;
    const mentions = write.mention?.map((login) => `@${login}`).join(' ');
    return job.host.comment(write.item, withMarker(markerFor(write), paragraphs(mentions, safe(write.body))));
  },
  async standing_comment({ host }, _, write) {
    const { comments } = await host.timeline(write.item);
    const shown = comments.find(({ author, body }) => sameActor(author, host.self) && readMarker(body) === write.name);
    const body = withMarker(write.name, safe(write.body));
    return shown ? host.editComment(shown.id, body) : host.comment(write.item, body);
  },
  async reply({ host }, entry, write) {
    const earlier = entry.tries > 1 ? await host.lineComments(write.pull) : [];
    if (earlier.some(({ body }) => readMarker(body) === markerFor(write))) return;
    return host.reply(write.pull, write.thread, withMarker(markerFor(write), safe(write.body)));
  },
  status_comment(job, entry, { item, body }) {
    job.notes.set(item, body);
    return ensureStatus(job, item, body, entry.run);
  },
  async review(job, entry, write) {
    if (await isPosted(job, entry, write, write.pull)) return;
    const comments = write.comments.map((comment) => ({ ...comment, body: safe(comment.body) }));
    return job.host.postReview(write.pull, {
      sha: write.sha,
      body: withMarker(markerFor(write), safe(write.body)),
      comments,
    });
  },
  add_labels: ({ host }, _, { item, labels }) => host.addLabels(item, labels),
  remove_label: async (job, entry, write) =>
    (await wasPutBack(job, entry, write)) || job.host.removeLabel(write.item, write.label),
  edit_issue({ host }, _, { item, title, body, marker }) {
    const text = body && (marker ? withMarker(marker, safe(body)) : safe(body));
    return host.editItem(item, { title: title && plainTitle(title), body: text });
  },
  describe_pull: ({ host }, _, write) => host.editItem(write.pull, { body: renderDescription(write) }),
  close: ({ host }, _, { item, reason }) => host.closeItem(item, reason),
  async launch({ view, jobs }, _, { agent, item }) {
    if (!view || pendingLaunch(view.index, agent, item)) await jobs.runner.launch({ agent, ref: item?.toString() });
  },
  async push(job, entry, { branch, sha, expected }) {
    // Skip the push if an earlier try has its pull request. A person may have pushed on top, and a refusal now would
    // orphan that pull request.
    if (entry.tries > 1 && !expected && (await pullOpenedFor(job, entry, branch))) return;
    return job.repository.push(branch, sha, expected).catch(async (error: unknown) => {
      throw await withRuleAdvice(job, branch, error);
    });
  },
  delete_branch: (job, _, write) => deleteBranch(job, write),
  start_checks: ({ jobs }, _, { item, sha }) => jobs.startChecks(item, sha),
  await_limit: ({ jobs }) => jobs.wakeControl(undefined, true),
  watch_branch: ({ jobs }) => jobs.wakeControl(DEFAULT_BRANCH_ITEM, true),
};

type Performer = (job: Job, entry: OutboxEntry, write: Keyed) => Promise<unknown>;

export async function perform(job: Job, entry: OutboxEntry, write: Keyed): Promise<Receipt> {
  const performer = ({ ...WITH_RECEIPT, ...OTHERS } as Partial<Record<Write['type'], Performer>>)[write.type];
  const result = await (performer ? performer(job, entry, write) : job.host.write(write as PlainWrite));
  return write.type in WITH_RECEIPT ? (result as Receipt) : {};
}
