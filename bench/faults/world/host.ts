/** The code host port, over the fake world. Each call takes effect at once; `Weather` decides when, and whether. */
import type { Actor, Comment, Item, Pull } from '@open-autonomy/gates';
import { type CodeHost, HostError, type WorkflowRun } from '@open-autonomy/runtime';
import { MINUTE, SECOND } from '../scheduler.ts';
import { type JobFacts, MAINTAINERS, type PullTopic, type Remark, type Topic, US } from './state.ts';
import { TRUNK, type World } from './world.ts';

/** A port whose calls answer at once. */
export type Instant<Port> = {
  [Key in keyof Port as Port[Key] extends (...args: never[]) => Promise<unknown> ? Key : never]: Port[Key] extends (
    ...args: infer Args
  ) => Promise<infer Result>
    ? (...args: Args) => Result
    : never;
};

export function toActor(login: string): Actor {
  return { login, bot: login === US };
}

export function toComment({ id, item, by, body, time }: Remark): Comment {
  return { id, item, author: toActor(by), body, createdAt: time, updatedAt: time };
}

function toItem({ number, pull, title, body, open, by, labels, comments, time, updated }: Topic): Item {
  return {
    number,
    kind: pull ? 'pull' : 'issue',
    title,
    body,
    state: open ? 'open' : 'closed',
    author: toActor(by),
    labels,
    commentCount: comments.length,
    createdAt: time,
    updatedAt: updated,
  };
}

function toPull(world: World, topic: PullTopic): Pull {
  const { number, title, body, by, labels, updated, open, pull } = topic;
  const lagging = pull.lag && world.scheduler.now < pull.lag.until ? pull.lag : undefined;
  return {
    number,
    title,
    body,
    author: toActor(by),
    labels,
    updatedAt: updated,
    draft: pull.draft,
    branch: pull.branch,
    headSha: lagging?.head ?? pull.head,
    baseBranch: TRUNK,
    fromFork: false,
    state: pull.mergeSha ? 'merged' : open ? 'open' : 'closed',
    mergeSha: pull.mergeSha,
    mergeable: lagging || !open ? 'unknown' : world.mergeability(topic),
    autoMergeArmed: pull.armed,
  };
}

export function fakeHost(world: World, job: JobFacts, workflowRuns: WorkflowRun[]): Instant<CodeHost> {
  const topicOf = (number: number): Topic => {
    const topic = world.topics.get(number);
    if (!topic) throw new HostError('refused', `GitHub answered 404 for #${number}.`);
    return topic;
  };
  const pullTopic = (number: number): PullTopic => {
    if (!topicOf(number).pull) throw new HostError('refused', `GitHub answered 404 for the pull request #${number}.`);
    return topicOf(number) as PullTopic;
  };
  const remarks = (): Remark[] => [...world.topics.values()].flatMap(({ comments }) => comments);
  const since = (time: string, start: string): boolean => Date.parse(time) >= Date.parse(start);

  return {
    now: () => world.time,
    item: (number) => (world.topics.has(number) ? toItem(topicOf(number)) : undefined),
    pull: (number) => toPull(world, pullTopic(number)),
    lineComments: () => [],
    rules: () => ({ methods: ['squash'], hasQueue: false, messageRules: [], advice: [] }),
    changeBase() {},
    reply() {},
    images: () => [],
    alerts: () => [],
    enqueue() {
      throw new HostError('refused', 'GitHub: there is no merge queue.');
    },
    access: (login) => (MAINTAINERS.includes(login) ? 'write' : 'none'),
    checkLog: () => 'error: a test failed',
    checks: (sha) => [...(world.statuses.get(sha) ?? [])].map(([name, state]) => ({ name, state })),
    othersChecks: (sha) => [...(world.statuses.get(sha) ?? [])].map(([name, state]) => ({ name, state })),
    workflowRun: (id) => ({ ...(workflowRuns[Number(id)] as WorkflowRun) }),

    timeline(number) {
      const { comments, labellings, reviews } = topicOf(number);
      return {
        comments: comments.map(toComment),
        labelEvents: labellings.map(({ added, label, by, time }) => ({
          action: added ? 'added' : 'removed',
          label,
          actor: toActor(by),
          at: time,
        })),
        reviews: reviews.map(({ by, state, sha, body, time }) => ({
          author: toActor(by),
          state,
          commit: sha,
          body,
          at: time,
        })),
      };
    },

    edits: (number) => (topicOf(number).edits ?? []).map(({ by, time }) => ({ by: toActor(by), at: time })),
    search: () => [],
    items: (filter) =>
      [...world.topics.values()]
        .filter(({ open, by }) => (open || filter.state === 'all') && by === (filter.creator ?? by))
        .filter(({ labels }) => !filter.label || labels.includes(filter.label))
        .filter(({ updated }) => !filter.since || since(updated, filter.since))
        .map(toItem),

    openPulls: (filter) =>
      world.pulls
        .filter(({ open, pull }) => open && pull.branch === (filter?.branch ?? pull.branch) && !filter?.base)
        .map((topic) => toPull(world, topic)),

    commentsSince: (start) =>
      remarks()
        .filter(({ time }) => since(time, start))
        .sort((a, b) => a.tick - b.tick)
        .map(toComment),

    comment: (item, body) => toComment(world.comment(US, topicOf(item), body)),
    removeLabel: (item, label) => void world.setLabel(US, topicOf(item), label, false),
    closeItem: (item) => world.close(US, topicOf(item)),

    postReview: (pull, { sha, body }) => world.review(US, topicOf(pull), { state: 'commented', sha, body }),

    editComment(id, body) {
      for (const remark of remarks()) if (remark.id === id) remark.body = body;
    },

    addLabels(item, labels) {
      for (const label of labels) world.setLabel(US, topicOf(item), label, true);
    },

    createIssue({ title, body, labels }) {
      const topic = world.open(US, title, body);
      for (const label of labels) world.setLabel(US, topic, label, true);
      return topic.number;
    },

    editItem(item, { title, body }) {
      const topic = topicOf(item);
      Object.assign(topic, {
        title: title ?? topic.title,
        body: body ?? topic.body,
        edits: [...(topic.edits ?? []), world.act(US, topic)],
      });
    },

    openPull({ branch, title, body }) {
      if (!world.branches.has(branch)) throw new HostError('refused', `GitHub answered 422: no branch ${branch}.`);
      return (world.openPullOf(branch) ?? world.open(US, title, body, branch)).number;
    },

    merge(number, { sha }) {
      const topic = pullTopic(number);
      if (topic.pull.head !== sha) return { outcome: 'head_changed' };
      if (topic.pull.mergeSha) return { outcome: 'merged', sha: topic.pull.mergeSha };
      const state = topic.open ? world.mergeability(topic) : 'closed';
      if (state !== 'clean') return { outcome: 'not_mergeable', reason: `The pull request is ${state}.` };
      return { outcome: 'merged', sha: world.merge(US, topic, job.lastWrite) };
    },

    armAutoMerge(number, { sha }) {
      const topic = pullTopic(number);
      const { head, draft } = topic.pull;
      if (head !== sha || draft || !topic.open) throw new HostError('refused', 'GitHub: it cannot be auto-merged.');
      if (world.mergeability(topic) === 'clean') return 'clean';
      topic.pull.armed = true;
      world.note({ type: 'armed', pull: number, head, by: US, since: job.lastWrite, draft });
      return 'armed';
    },

    write(write) {
      if (write.type === 'reopen') world.reopen(US, topicOf(write.item));
      if (write.type === 'commit_status') world.setStatus(write.sha, write.name, write.state);
      if (write.type !== 'disarm') return;
      pullTopic(write.pull).pull.armed = false;
      world.note({ type: 'disarmed', pull: write.pull });
    },

    dispatchWorkflow(file, branch) {
      const headSha = world.branches.get(branch);
      if (!headSha) throw new HostError('refused', `GitHub answered 422: no ref ${branch}.`);
      const run: WorkflowRun = { state: 'pending', headSha };
      world.note({ type: 'dispatched', file, job });
      world.scheduler.after(world.random.between(5 * SECOND, world.random.pick([1, 1, 1, 15]) * MINUTE), () => {
        const passed = world.commitOf(headSha).sound && !world.random.chance(0.05);
        run.state = passed ? 'passed' : 'failed';
        world.note({ type: 'checked', name: file, sha: headSha, passed });
      });
      return String(workflowRuns.push(run) - 1);
    },
  };
}
