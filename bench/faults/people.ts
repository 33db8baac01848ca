/** Maintainers, an outsider and other services. They act at random, and most often at the worst moment. */

import type { Actions } from './actions.ts';
import { findEnd, standingStop, threadHeads } from './audit/ends.ts';
import { MINUTE, SECOND } from './scheduler.ts';
import type { Stage } from './services.ts';
import { toActor, toComment } from './world/host.ts';
import { type Entry, MAINTAINERS, OUTSIDER, type PullTopic, type Remark, type Topic, US } from './world/state.ts';
import { PREVIEW_CHECK, type World } from './world/world.ts';

type Deed = (by: string, issue: Topic, pull: PullTopic | undefined) => void;

const COMMANDS = [
  'developer',
  'reviewer',
  'pm',
  'retry',
  'status',
  'cancel',
  'resume',
  'answer Go on.',
  'retry --reset',
  'revert',
  'resume merges',
  'nonsense',
];
/** Decisions after which the next write is a merge, a push or a model's run. */
const CRITICAL = /^(?:review pass|merge_gate (?:approved|armed)|dispatch admitted|publish accepted)$/;

export class People {
  private readonly world: World;
  private readonly stage: Stage;
  private readonly actions: Actions;
  /** How likely people are to step in at a critical moment, and to answer a stop. */
  private readonly meddling: number;
  private readonly helping: number;

  constructor(stage: Stage, actions: Actions) {
    const { world } = stage;
    this.world = world;
    this.stage = stage;
    this.actions = actions;
    this.meddling = world.random.pick([0, 0.1, 0.3]);
    this.helping = world.random.pick([0, 0.6, 0.9]);
    world.watchers.push((entry) => this.react(entry));
    world.headWatchers.push(({ sha, sound }) => this.checkOutside(sha, sound));
  }

  /** Opens the issues, and plans the deeds that wait for no occasion. */
  arrive(): void {
    const { world } = this;
    const { random } = world;
    for (let left = random.pick([1, 1, 1, 2, 2, 3]); left > 0; left -= 1) {
      const title = random.chance(0.05) ? 'Fix the billing page' : 'Add an option';
      const issue = world.open(random.chance(0.15) ? OUTSIDER : 'owner', title, 'Please.');
      world.trace?.(issue.by, `opens #${issue.number}: ${title}`);
      this.actions.startControl({ item: issue.number });
      if (random.chance(0.5)) this.soon(10 * SECOND, () => this.say('owner', issue, '/agent developer'));
      for (let deeds = random.between(0, 2); deeds > 0; deeds -= 1)
        this.soon(12 * MINUTE, () => this.meddle(issue.number));
    }
  }

  private soon(within: number, act: () => void): void {
    this.world.scheduler.after(this.world.random.between(0, within), () => this.stage.weather.isStormy && act());
  }

  /** Gives the first command that each standing stop offers. False if there is none. */
  followStops(): boolean {
    const { world } = this;
    const stopped = threadHeads(world).flatMap((topic) => {
      const stop = findEnd(world, topic)?.startsWith('stopped') && standingStop(world, topic.number);
      return stop ? { topic, stop } : [];
    });
    for (const { topic, stop } of stopped) {
      const [, offered, wantsWords] = /`(\/agent [^`]+)`( with | followed by )?/.exec(stop.next_action ?? '') ?? [];
      const words = wantsWords ? ' Do it the other way.' : '';
      const remark = this.say('owner', topic, offered ? `${offered}${words}` : 'It is the first one.');
      world.note({ type: 'followed', item: topic.number, stop: stop.id, remark });
    }
    return stopped.length > 0;
  }

  private say(by: string, topic: Topic, body: string): Remark {
    const remark = this.world.comment(by, topic, body);
    this.world.trace?.(by, `comments on #${topic.number}: ${body} (comment ${remark.id})`);
    if (
      topic.pull ||
      /\/agent|merge/.test(body) ||
      topic.labels.some((label) => /needs-info|human-required/.test(label))
    )
      this.actions.startControl({ comment: toComment(remark) });
    return remark;
  }

  private label(by: string, topic: Topic, label: string, added: boolean): void {
    if (!this.world.setLabel(by, topic, label, added)) return;
    this.world.trace?.(by, `${added ? 'labels' : 'unlabels'} #${topic.number} ${label}`);
    this.actions.startControl(label === 'agent-repo-paused' ? 'sweep' : { item: topic.number });
  }

  private review(
    by: string,
    topic: PullTopic,
    state: 'approved' | 'changes_requested',
    sha: string = topic.pull.head,
  ): void {
    this.world.trace?.(by, `reviews #${topic.number} at ${sha.slice(0, 7)}: ${state}`);
    this.world.review(by, topic, { state, sha, body: '' });
    this.actions.startControl({ item: topic.number });
  }

  private does(by: string, what: string, act: () => unknown): void {
    this.world.trace?.(by, what);
    act();
  }

  /** Most holds and pauses are lifted again, some of them at once. */
  private forAWhile(set: (on: boolean) => void): void {
    const { random } = this.world;
    set(true);
    if (random.chance(0.75)) this.soon(random.pick([5 * SECOND, 2 * MINUTE, 20 * MINUTE]), () => set(false));
  }

  private restraints(): [number, Deed][] {
    const { random } = this.world;
    const either = (issue: Topic, pull: Topic | undefined): Topic => random.pick([issue, pull ?? issue]);
    const labelling =
      (label: string): Deed =>
      (by, issue, pull) => {
        const topic = either(issue, pull);
        this.forAWhile((on) => this.label(by, topic, label, on));
      };
    const saying =
      (hold: string, release: string): Deed =>
      (by, issue, pull) =>
        this.forAWhile((on) => this.say(by, either(issue, pull), on ? hold : release));
    return [
      [4, labelling('do-not-merge')],
      [2, labelling('agent-paused')],
      [1, labelling('agent-repo-paused')],
      [1, labelling('agent-develop-only')],
      [1, labelling('human-required')],
      [3, saying('Please do not merge this yet.', 'ok to merge')],
      [3, saying('/agent pause', '/agent resume')],
      [1, saying('/agent stop', '/agent resume')],
      [2, saying('/agent pause repo', '/agent resume repo')],
      [
        2,
        (by, _, pull) => pull && this.forAWhile((on) => this.review(by, pull, on ? 'changes_requested' : 'approved')),
      ],
    ];
  }

  private push(by: string, { number, pull }: PullTopic): void {
    const { world } = this;
    const sha = world.newSha();
    world.trace?.(by, `pushes ${sha.slice(0, 7)} to #${number}`);
    world.moveBranch(pull.branch, {
      ...world.commitOf(pull.head),
      sha,
      tree: sha,
      sound: world.random.chance(0.7),
      sameAs: undefined,
      isRevert: false,
      by,
    });
    this.actions.startControl({ item: number });
  }

  private mergeByHand(by: string, topic: PullTopic): void {
    if (this.world.mergeability(topic) !== 'conflict')
      this.does(by, `merges #${topic.number}`, () => this.world.merge(by, topic, this.world.tick));
  }

  private interventions(): [number, Deed][] {
    const { world, actions } = this;
    const { random } = world;
    const outsider = (pull: PullTopic | undefined): string[] => [
      ...['developer', 'reviewer', 'resume', 'resume repo', 'retry', 'pause'].map((word) => `/agent ${word}`),
      `/agent approve ${pull?.pull.head}`,
      'ok to merge',
    ];
    const cancelRun = (by: string): void => {
      const run = random.pick([...actions.runs.values()].filter(({ status }) => status === 'running'));
      if (run) this.does(by, `cancels the run ${run.id}`, () => actions.cancel(run.id));
    };
    const draft = (by: string, { number, pull }: PullTopic): void =>
      this.forAWhile((on) =>
        this.does(by, `sets draft on #${number} to ${on}`, () => {
          if (on && pull.armed) world.note({ type: 'disarmed', pull: number });
          Object.assign(pull, { draft: on, armed: pull.armed && !on });
        }),
      );
    const approveSlowly = (by: string, topic: PullTopic, seen: string): void =>
      this.soon(10 * MINUTE, () => topic.open && this.review(by, topic, 'approved', seen));
    const dispatch = (by: string, item: number): void =>
      this.does(by, `dispatches developer on #${item}`, () =>
        actions.startAgent('developer', { kind: 'dispatch', actor: toActor(by), item }),
      );
    return [
      [8, (by, issue, pull) => this.say(by, random.pick([issue, pull ?? issue]), `/agent ${random.pick(COMMANDS)}`)],
      [3, (_, issue, pull) => this.say(OUTSIDER, pull ?? issue, random.pick(outsider(pull)))],
      [1, (_, __, pull) => pull && this.review(OUTSIDER, pull, 'approved')],
      [3, (by, _, pull) => pull && approveSlowly(by, pull, pull.pull.head)],
      [4, (by, _, pull) => pull && this.push(by, pull)],
      [
        2,
        (by) =>
          this.does(by, 'pushes to main', () =>
            world.extendTrunk([random.pick(['src/shared.ts', 'README.md'])], by, random.chance(0.8)),
          ),
      ],
      [1, (by, issue) => this.label(by, issue, 'ready', true)],
      [3, (by, issue, pull) => this.say(by, random.pick([issue, pull ?? issue]), 'One more thought.')],
      [
        1,
        (by, issue, pull) => this.does(by, `closes #${(pull ?? issue).number}`, () => world.close(by, pull ?? issue)),
      ],
      [1, (by, issue) => this.does(by, `closes #${issue.number}`, () => world.close(by, issue))],
      [1, (by, _, pull) => pull && this.mergeByHand(by, pull)],
      [1, (by, _, pull) => pull && draft(by, pull)],
      [1, (by, issue) => dispatch(by, issue.number)],
      [1, cancelRun],
      [1, (_, issue) => issue.by !== US && this.edit(issue)],
    ];
  }

  private edit(issue: Topic): void {
    this.world.trace?.(issue.by, `edits #${issue.number}`);
    Object.assign(issue, {
      body: `${issue.body} And more.`,
      edits: [...(issue.edits ?? []), this.world.act(issue.by, issue)],
    });
  }

  private threadFields(number: number): [Topic, PullTopic | undefined] {
    const topic = this.world.topics.get(number) as Topic;
    return [topic, this.world.openPullOf(topic.pull?.branch ?? `agent/issue-${number}`)];
  }

  private meddle(number: number): void {
    const { random } = this.world;
    random.weighted([...this.restraints(), ...this.interventions()])(
      random.pick(MAINTAINERS),
      ...this.threadFields(number),
    );
  }

  /** Does what the comment of a stop asks for, in one of the ways that it allows. */
  private help(number: number, stop: string): void {
    const [issue, pull] = this.threadFields(number);
    const { random } = this.world;
    const asked = /`(\/agent [^`]+)`/.exec(stop.slice(stop.indexOf('**Next:**')))?.[1];
    if (asked?.includes('approve') && pull && random.chance(0.3)) this.review('owner', pull, 'approved');
    else if (random.chance(0.15)) this.label('owner', issue, random.pick(['human-required', 'agent-blocked']), false);
    else this.say('owner', issue, asked?.replace(/answer$|decide$/, '$& Yes.') ?? 'It is the first one.');
  }

  private react(entry: Entry): void {
    const { random } = this.world;
    if (entry.type === 'commented' && entry.remark.by === US) {
      const { item, body } = entry.remark;
      if (body.includes('holds it, so it waits') && random.chance(this.helping))
        this.soon(5 * MINUTE, () => this.say('owner', this.threadFields(item)[0], 'ok to merge'));
      if (body.includes('**Stopped:') && random.chance(this.helping))
        this.soon(random.pick([5 * SECOND, 5 * MINUTE]), () => this.help(item, body));
    }
    if (entry.type !== 'recorded') return;
    const { stage, decision, issue } = entry.record;
    if (issue !== null && CRITICAL.test(`${stage} ${decision}`) && random.chance(this.meddling))
      this.soon(random.pick([SECOND, 5 * SECOND, 40 * SECOND]), () => this.meddle(issue));
  }

  private checkOutside(sha: string, sound: boolean): void {
    const { world } = this;
    const { random, rules, scheduler } = world;
    if (rules.mode === 'native')
      scheduler.after(random.between(SECOND, 20 * MINUTE), () => world.setStatus(sha, PREVIEW_CHECK, 'passed'));
    if (!rules.outsideCheck || random.chance(0.05)) return;
    scheduler.after(random.between(SECOND, random.pick([20 * SECOND, 5 * MINUTE])), () => {
      const passed = sound && !random.chance(0.1);
      world.note({ type: 'checked', name: 'lint', sha, passed });
      world.setStatus(sha, 'lint', passed ? 'passed' : 'failed');
      this.actions.startControl({ commit: sha });
    });
  }
}
