/** The generated workflows, as GitHub Actions would run them: their jobs, their order, and what a cancellation spares. */

import { join } from 'node:path';
import type { Run, Runner } from '@open-autonomy/core';
import {
  type Admitted,
  admit,
  apply,
  control,
  isOutage,
  type Jobs,
  type Occasion,
  report,
  type Shell,
  type StepServices,
  type Trigger,
  verify,
  type WorkflowRun,
  work,
} from '@open-autonomy/runtime';
import { fakeHarness } from './agents.ts';
import { type Outcome, SimulatedJob } from './job.ts';
import { MINUTE, SECOND } from './scheduler.ts';
import { buildServices, type Stage } from './services.ts';
import type { Edit } from './world/git.ts';
import { toActor } from './world/host.ts';
import { US } from './world/state.ts';
import { FAKE_PROVER, fakeWorkEnvironment, JOB_TOKEN } from './world/workspace.ts';

interface WorkflowState extends Run {
  item: number | undefined;
  cancelled: boolean;
  /** Runs `apply` again, once `work` has handed a result over. */
  reapply?: () => void;
  /** The job that a cancellation would kill. */
  exposed?: SimulatedJob | undefined;
}

type Step = (services: StepServices, job: SimulatedJob) => Promise<unknown>;

const TRUSTED_TIMEOUT = 15 * MINUTE;
const WORK_TIMEOUT = 70 * MINUTE;
/** The jobs with `if: always()`, which outlive a cancellation. */
const ALWAYS = /\/(?:apply|report)$/;
const LATER_TIMEOUT = 85 * MINUTE;
const OUTAGE_PAUSE = 10 * MINUTE;
const MAX_REAPPLIES = 3;

export class Actions {
  readonly runs = new Map<string, WorkflowState>();
  private readonly edits = new Map<string, Edit>();
  private readonly ownWorkflows: WorkflowRun[] = [];
  private folders = 0;
  private readonly stage: Stage;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  startAgent(agent: string, trigger: Trigger): Run {
    return this.deliver(agent, trigger.item, (run) => {
      if (trigger.item && !trigger.actor.bot)
        this.stage.world.note({ type: 'started_by_hand', item: trigger.item, by: trigger.actor.login });
      let admitted: { admission: Admitted; ticket: string | undefined } | undefined;
      const admitting: Step = async (services) => {
        admitted = await admit(services, agent, trigger);
      };
      this.job(run, `${agent}/admit`, admitting, (outcome) => {
        if (!admitted || outcome !== 'success') return this.finish(run, outcome);
        const { admission, ticket } = admitted;
        const folder = this.newFolder();
        let left = this.noFolder;
        const working: Step = (services, job) => {
          const harness = fakeHarness(this.stage, job, agent, (edit) => {
            this.edits.set(folder, edit);
            this.stage.world.note({ type: 'edited', sha: edit.sha, job: job.facts });
          });
          return work(
            { ...services, ...fakeWorkEnvironment(this.stage.folder, folder), harness },
            agent,
            admission,
            ticket,
          ).finally(() => {
            left = folder;
          });
        };
        this.job(run, `${agent}/work`, working, (worked) => {
          const applying: Step = (services) => apply(services, agent, admission, left, worked);
          if (left === folder) run.reapply = () => this.record(run, `${agent}/apply`, applying);
          this.record(run, `${agent}/apply`, applying);
        });
      });
    });
  }

  startControl(occasion: Exclude<Occasion, { branch: string }>): void {
    const item =
      occasion === 'sweep'
        ? undefined
        : 'commit' in occasion
          ? 0
          : 'item' in occasion
            ? occasion.item
            : occasion.comment.item;
    this.deliver('control', item, (run) =>
      this.job(
        run,
        'control',
        (services) => control(services, occasion),
        (outcome) => this.finish(run, outcome),
      ),
    );
  }

  private startChecks(item: number, sha: string): void {
    const { world, weather } = this.stage;
    this.deliver('checks', item, (run) => {
      const folder = this.newFolder();
      let left = this.noFolder;
      const verifying: Step = (services, job) => {
        let present = sha;
        const shell: Shell = () =>
          job.later(world.random.between(5 * SECOND, 2 * MINUTE), () => {
            if (weather.faultOf('host', true)?.startsWith('crash')) job.kill('failure');
            const isFlaky = weather.isStormy && world.random.chance(0.04);
            const passed = world.passes(world.commitOf(present)) && !isFlaky && !job.facts.outcome;
            world.note({ type: 'checked', name: 'ci', sha: present, passed });
            return { exitCode: passed ? 0 : 1, output: `error in test ${world.random.pick([...'abc'])} ${JOB_TOKEN}` };
          });
        const environment = fakeWorkEnvironment(this.stage.folder, folder, shell);
        environment.workspace.reset = async (commit) => {
          present = commit;
        };
        return verify({ ...services, ...environment, prover: FAKE_PROVER }, item, sha).finally(() => {
          left = folder;
        });
      };
      this.job(run, 'checks/verify', verifying, (verified) => {
        const reporting: Step = (services) => report(services, item, sha, left, verified);
        this.record(run, 'checks/report', reporting);
      });
    });
  }

  /** `apply` or `report`, and the job that stands in when the first dies or meets an outage. */
  private record(run: WorkflowState, name: string, step: Step): void {
    let isSettled = false;
    const first: Step = async (services, job) => {
      await step(services, job).catch((error: unknown) => {
        isSettled = !isOutage(error);
        throw error;
      });
      isSettled = true;
    };
    const later: Step = (services, job) =>
      step(services, job).catch(async (error: unknown) => {
        if (!isOutage(error)) throw error;
        await services.sleep(OUTAGE_PAUSE);
        return step(services, job);
      });
    const finish = (outcome: Outcome): void => this.finish(run, outcome);
    this.job(run, name, first, (outcome) =>
      isSettled ? finish(outcome) : this.job(run, name, later, finish, LATER_TIMEOUT),
    );
  }

  private resume(id: string): boolean {
    const { world } = this.stage;
    const run = this.runs.get(id);
    if (!run?.reapply) return false;
    if (run.status === 'running') return true;
    if (world.journal.filter((entry) => entry.type === 'reapplied' && entry.run === id).length >= MAX_REAPPLIES)
      return false;
    world.note({ type: 'reapplied', run: id });
    run.status = 'running';
    run.reapply();
    return true;
  }

  cancel(id: string): void {
    const run = this.runs.get(id);
    if (run?.status !== 'running') return;
    run.cancelled = true;
    run.exposed?.kill('cancelled');
  }

  /** Starts a run for each copy of the event that arrives. */
  private deliver(agent: string, item: number | undefined, begin: (run: WorkflowState) => void): Run {
    const { world, weather } = this.stage;
    const about = { agent, ref: item?.toString(), params: {}, status: 'running' as const };
    const runs = weather.deliveries().map((delay) => {
      const run = { ...about, id: `r${this.runs.size + 1}`, item, cancelled: false };
      this.runs.set(run.id, run);
      world.scheduler.after(delay, () => begin(run));
      return run;
    });
    if (runs.length !== 1) world.trace?.('actions', `!! the event for ${agent} is ${runs[0] ? 'doubled' : 'lost'}`);
    return runs[0] ?? { ...about, id: 'lost' };
  }

  private finish(run: WorkflowState, outcome: Outcome): void {
    run.status = run.cancelled || outcome === 'cancelled' ? 'cancelled' : outcome === 'success' ? 'done' : 'failed';
  }

  private job(run: WorkflowState, name: string, step: Step, then: (outcome: Outcome) => void, timeout?: number): void {
    const { world, weather } = this.stage;
    world.scheduler.wake(world.random.between(SECOND, 8 * SECOND), () => {
      if (run.cancelled && !ALWAYS.test(name)) return void then('cancelled');
      const job = new SimulatedJob(world, weather, { name, run: run.id, item: run.item }, then);
      run.exposed = ALWAYS.test(name) ? undefined : job;
      return job.start(
        () =>
          step(
            buildServices(this.stage, job, {
              jobs: this.jobsOf(job),
              edits: this.edits,
              ownWorkflows: this.ownWorkflows,
            }),
            job,
          ),
        timeout ?? (name.endsWith('/work') ? WORK_TIMEOUT : TRUSTED_TIMEOUT),
      );
    });
  }

  /**
   * Names a run's handover folder. Histories reuse these folders, so a job that died must hand over none, or an earlier
   * history's files would be read.
   */
  private newFolder(): string {
    this.folders += 1;
    return join(this.stage.folder, `handover-${this.folders}`);
  }

  private get noFolder(): string {
    return join(this.stage.folder, 'nothing');
  }

  private jobsOf(job: SimulatedJob): Jobs {
    const runner = job.remote<Runner>('host', {
      launch: ({ agent, ref }) =>
        this.startAgent(agent, { kind: 'dispatch', actor: toActor(US), item: ref ? Number(ref) : undefined }),
      get: (id) => (this.runs.has(id) ? { ...(this.runs.get(id) as Run) } : undefined),
      list: () => [...this.runs.values()].filter(({ status }) => status === 'running'),
      cancel: (id) => this.cancel(id),
      update: () => {
        throw new Error('The runtime updates no run.');
      },
    });
    const starts = job.remote<Pick<Jobs, 'startChecks' | 'wakeControl' | 'resume'>>('host', {
      resume: (id) => this.resume(id),
      startChecks: (item, sha) => this.startChecks(item, sha),
      wakeControl: (item, follows = false) => this.startControl(item === undefined ? 'sweep' : { item, follows }),
    });
    return { ...starts, runner, linkTo: (id) => `https://github.invalid/runs/${id}` };
  }
}
