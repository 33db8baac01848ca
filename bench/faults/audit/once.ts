/** That no effect happens twice, and none is lost. */
import { US } from '../world/state.ts';
import {
  AT_THE_END,
  byMaintainer,
  entries,
  type Invariant,
  issueOfBranch,
  listPulls,
  ourTexts,
  pauseIn,
  readRecords,
  remarksIn,
  repeated,
  short,
  threadFields,
} from './reading.ts';

const SAME_LAUNCH = /^(?:Its turn in the queue|No run answered)/;

export const writtenOnce: Invariant = function* (world) {
  const texts = ourTexts(world.topics.values());
  const keys = texts.flatMap(({ body }) => /^<!-- open-autonomy:(effect:\S+)/.exec(body)?.[1] ?? []);
  for (const key of repeated(keys)) yield `The ${key} was posted twice.`;
  const statuses = texts.filter(({ body }) => body.startsWith('<!-- open-autonomy:status'));
  for (const item of repeated(statuses.map((text) => text.item))) yield `#${item} has two status comments.`;
  const filed = [...world.topics.values()].filter(({ by, pull }) => by === US && !pull);
  // A branch that fails again after its issue was closed gets a new one.
  const standing = filed.filter(({ open, body }) => open || !body.startsWith('<!-- open-autonomy:found:'));
  for (const title of repeated(standing.map((topic) => topic.title))) yield `"${title}" was filed twice.`;
  const proposed = listPulls(world).map(({ pull }) => pull.head);
  for (const head of repeated(proposed)) yield `${short(head)} got two pull requests.`;
  const records = readRecords(world);
  if (records.some(({ seq }, at) => seq !== at + 1)) yield 'The records of the log are not numbered in order.';
  const notices = records.filter(({ stage }) => ['escalation', 'notice', 'revert'].includes(stage));
  for (const item of new Set(entries(world, 'notified').map((notice) => notice.item))) {
    const sent = entries(world, 'notified').filter((notice) => notice.item === item).length;
    const due = notices.filter(({ issue, decision }) => issue === item && decision !== 'delivered').length;
    if (sent > due) yield `${sent} notices went out for #${item}, which had ${due} occasions.`;
  }
};

/** A dispatch has no idempotency key, so a launch may start two runs. Only one of them gets a model. */
export const modelsRunOnce: Invariant = function* (world) {
  const started = entries(world, 'model_started');
  for (const run of repeated(started.map(({ job }) => job.run))) yield `${run} ran two models.`;
  for (const { agent, item, tick } of started) {
    if (item === undefined) continue;
    const runs = started.filter((other) => other.agent === agent && other.item === item && other.tick <= tick);
    const requests = readRecords(world, item).filter(
      (record) => record.kind === 'dispatch/requested' && record.agent === agent && !SAME_LAUNCH.test(record.reason),
    );
    const byHand = entries(world, 'started_by_hand').filter((start) => start.item === item);
    if (runs.length > requests.length + byHand.length)
      yield `${agent} ran on #${item} more often than it was launched.`;
  }
};

/** `after_merge` is dispatched at least once for each merge, and again only when a fault hid an earlier dispatch. */
export const deployedOnce: Invariant = function* (world) {
  if (!world.rules.deploys || !world.settled) return;
  const merges = entries(world, 'merged');
  const sent = entries(world, 'dispatched').filter(({ file }) => file === 'deploy.yml');
  const certain = sent.filter(({ job }) => !job.disturbed).length;
  const due = merges.filter(
    (merge) => !byMaintainer(merge) && !pauseIn(world, threadFields(world, merge.pull, AT_THE_END), AT_THE_END),
  );
  if (sent.length < due.length) yield `${due.length} merges led to ${sent.length} deployments.`;
  if (certain > merges.length)
    yield `${merges.length} merges led to ${certain} deployments, with no fault to explain it.`;
};

export const commandsAnsweredOnce: Invariant = function* (world) {
  if (!world.settled) return;
  const records = readRecords(world);
  for (const { id, item, body } of remarksIn(world.topics.values()).filter(byMaintainer)) {
    if (!body.startsWith('/agent')) continue;
    const answers = records.filter(({ evidence }) => evidence.includes(`comment:${id}`));
    const replies = world.topics
      .get(item)
      ?.comments.filter((reply) => answers.some((answer) => reply.body.includes(answer.id)));
    if (answers.length !== 1 || replies?.length !== 1)
      yield `"${body}" (comment ${id}) on #${item} has ${answers.length} records and ${replies?.length} replies.`;
  }
};

export const mergesTidied: Invariant = function* (world) {
  if (!world.settled) return;
  for (const { number, pull } of listPulls(world).filter((topic) => topic.pull.mergeSha)) {
    if (pauseIn(world, threadFields(world, number, AT_THE_END), AT_THE_END)) continue;
    const issue = issueOfBranch(pull.branch) ?? 0;
    const isReverted = readRecords(world, issue).some(({ stage }) => stage === 'revert');
    if (world.topics.get(issue)?.open && !isReverted) yield `#${number} is merged, but its issue is open.`;
    if (world.branches.get(pull.branch) === pull.head) yield `#${number} is merged, but its branch is left.`;
  }
};
