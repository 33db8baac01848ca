import { resolve } from 'node:path';
import type { Scope, Standing } from '../actions/expressions.ts';
import type { StepDefinition, Template } from '../actions/workflow.ts';
import { MINUTE } from '../model/clock.ts';
import type { Outcome, Step } from '../model/runs.ts';
import { inputsFor, inputVariables, loadAction } from './local-action.ts';
import type { Machine, StepResult } from './machine.ts';
import { standInFor } from './stand-ins/index.ts';

type Work = (step: Started) => Promise<void>;

interface Started extends StepResult {
  scope: Scope;
  env: Record<string, string>;
  signal: AbortSignal;
}

/** A composite action's steps have their own `inputs` and `steps`. */
interface Composite {
  parent: StepSequence;
  inputs: Record<string, string>;
  env: Record<string, string>;
  folder: string;
  depth: number;
}

const MAX_DEPTH = 10;
/** Scripts that would change this machine, and are therefore skipped. A real runner is thrown away afterwards. */
const CHANGES_MACHINE = /^\s*(?:sudo|apt|apt-get|brew|corepack|rustup|gem|npm\b.* (?:-g|--global))\s/m;
const SHELLS: Record<string, string> = {
  '': 'bash -e {0}',
  bash: 'bash --noprofile --norc -eo pipefail {0}',
  sh: 'sh -e {0}',
  python: 'python {0}',
};

/** The steps of a job, or of a composite action. */
export class StepSequence {
  readonly #machine: Machine;
  readonly #cancellation: AbortSignal;
  readonly #composite: Composite | undefined;
  readonly #steps: Record<string, { outputs: object; outcome: Outcome; conclusion: Outcome }> = {};
  readonly #posts: { definition: StepDefinition; work: Work }[];
  #failed = false;

  constructor(machine: Machine, cancellation: AbortSignal, composite?: Composite) {
    this.#machine = machine;
    this.#cancellation = cancellation;
    this.#composite = composite;
    this.#posts = composite ? composite.parent.#posts : [];
  }

  get outcome(): Outcome {
    return this.#cancellation.aborted ? 'cancelled' : this.#failed ? 'failure' : 'success';
  }

  scope(env: Record<string, string> = this.#machine.env): Scope {
    const composite = this.#composite && {
      inputs: this.#composite.inputs,
      github: { action_path: this.#composite.folder },
    };
    return this.#machine.scope({
      env,
      steps: this.#steps,
      job: { status: this.outcome, services: this.#machine.services },
      ...composite,
    });
  }

  async runAll(definitions: StepDefinition[]): Promise<void> {
    for (const definition of definitions) {
      const { uses } = definition;
      await this.#run(definition, (step) =>
        uses ? this.#use(uses, definition.with, step) : this.#script(definition, step),
      );
    }
  }

  async runPosts(): Promise<void> {
    for (const { definition, work } of this.#posts.toReversed()) await this.#run(definition, work);
  }

  #holds(definition: StepDefinition, env?: Record<string, string>): boolean {
    const { outcome } = this;
    const standing: Standing = {
      success: outcome === 'success',
      failure: outcome === 'failure',
      cancelled: outcome === 'cancelled',
    };
    return !this.#machine.job.termination.signal.aborted && this.scope(env).holds(definition.if, standing);
  }

  async #run(definition: StepDefinition, work: Work): Promise<void> {
    const { world, run, job, log } = this.#machine;
    const label = definition.name ?? `Run ${definition.uses ?? String(definition.run).trim().split('\n')[0]}`;
    const step: Step = { number: job.steps.length + 1, name: String(label), status: 'in_progress', conclusion: null };
    const announce = (): void => void (this.#composite ?? world.emit({ type: 'step', run, job, step }));
    if (!this.#composite) job.steps.push(step);
    const result: StepResult = { outputs: {}, state: {} };
    let outcome: Outcome = 'skipped';
    let mayFail = false;
    try {
      const env = { ...this.#machine.env, ...this.#composite?.env, ...this.scope().texts(definition.env) };
      const scope = this.scope(env);
      if (this.#holds(definition, env)) {
        step.name = log.masked(definition.name ? scope.text(label) : step.name);
        mayFail = scope.value(definition['continue-on-error']) === true;
        announce();
        outcome = await this.#interruptible(definition, { ...result, scope, env }, work);
      }
    } catch (error) {
      log.write(`##[error]${world.explain(error)}`);
      outcome = 'failure';
    }
    const conclusion = outcome === 'failure' && mayFail ? 'success' : outcome;
    this.#failed ||= conclusion === 'failure';
    if (definition.id) this.#steps[definition.id] = { outputs: result.outputs, outcome, conclusion };
    Object.assign(step, { status: 'completed', conclusion });
    announce();
  }

  /** When the job is cancelled, a step whose `if:` still holds goes on. A step's own timeout is a failure. */
  async #interruptible(definition: StepDefinition, step: Omit<Started, 'signal'>, work: Work): Promise<Outcome> {
    const control = new AbortController();
    const onCancel = (): void => {
      if (!this.#holds(definition, step.env)) control.abort(this.#cancellation.reason);
    };
    const signals = [this.#cancellation, this.#machine.job.termination.signal];
    for (const signal of signals) signal.addEventListener('abort', onCancel);
    const minutes = Number(step.scope.value(definition['timeout-minutes']));
    const stopAlarm =
      minutes > 0 ? this.#machine.world.clock.alarm(minutes * MINUTE, () => control.abort('timeout')) : undefined;
    try {
      await work({ ...step, signal: control.signal });
    } catch (error) {
      if (!control.signal.aborted) throw error;
    } finally {
      stopAlarm?.();
      for (const signal of signals) signal.removeEventListener('abort', onCancel);
    }
    if (control.signal.reason === 'timeout') throw new Error(`The action has timed out after ${minutes} minutes.`);
    if (control.signal.aborted) this.#machine.log.write('##[error]The operation was canceled.');
    return control.signal.aborted ? 'cancelled' : 'success';
  }

  /** Prints a step's inputs and environment as the real runner does, so that a value that is not masked shows. */
  #introduce(title: string, blocks: Record<string, Record<string, string>>): void {
    const lines = Object.entries(blocks).flatMap(([heading, block]) => {
      const entries = Object.entries(block).filter(([, value]) => value !== '');
      return entries.length > 0 ? [`${heading}:`, ...entries.map(([name, value]) => `  ${name}: ${value}`)] : [];
    });
    this.#machine.log.write([`##[group]Run ${title}`, ...lines, '##[endgroup]'].join('\n'));
  }

  #script(definition: StepDefinition, step: Started): Promise<void> {
    const machine = this.#machine;
    const { scope, env, signal } = step;
    const defaults = !this.#composite && {
      ...machine.run.workflow?.defaults?.run,
      ...machine.job.definition.defaults?.run,
    };
    const settings = { ...defaults, ...definition };
    const [script, shell] = [scope.text(definition.run), scope.text(settings.shell)];
    this.#introduce(script.trimEnd(), { env });
    if (CHANGES_MACHINE.test(script))
      return Promise.resolve(
        machine.log.write(
          `Simulated: \`${script.trim().split('\n', 1)[0]}\` is not run, since it would change this machine.`,
        ),
      );
    const file = machine.newFile(script);
    const command = (SHELLS[shell] ?? shell).split(/\s+/).map((word) => word.replace('{0}', () => file));
    const cwd = resolve(machine.workspace, scope.text(settings['working-directory']));
    return machine.execute(command, cwd, env, signal, step);
  }

  async #use(uses: string, given: Template, step: Started): Promise<void> {
    const machine = this.#machine;
    const { scope, env, signal, outputs } = step;
    const entries = Object.entries(scope.texts(given));
    const passed = Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), value]));
    this.#introduce(uses, { with: passed, env });
    if (!/^[.$]\//.test(uses)) return standInFor(uses)({ machine, inputs: passed, outputs });

    const action = await loadAction(machine, uses);
    const inputs = inputsFor(machine, action, passed, scope);
    const { folder, runs } = action;
    if (runs.using === 'composite') {
      const depth = (this.#composite?.depth ?? 0) + 1;
      if (depth > MAX_DEPTH) throw new Error(`Composite action depth exceeded max depth ${MAX_DEPTH}`);
      const own = Object.entries(env).filter(([name, value]) => machine.env[name] !== value);
      const stepEnv = { ...Object.fromEntries(own), GITHUB_ACTION_PATH: folder };
      const inner = new StepSequence(machine, signal, { parent: this, inputs, env: stepEnv, folder, depth });
      await inner.runAll(runs.steps ?? []);
      for (const [name, output] of Object.entries(action.outputs ?? {}))
        outputs[name] = inner.scope().text(output?.value);
      if (inner.outcome === 'failure') throw new Error(`A step of ${uses} failed.`);
      return;
    }
    const node = (script: string, started: Started): Promise<void> => {
      const state = Object.fromEntries(Object.entries(step.state).map(([name, value]) => [`STATE_${name}`, value]));
      const command = (script === runs.main && machine.options.inProcess[uses]) || [
        machine.options.node,
        resolve(folder, script),
      ];
      return machine.execute(
        command,
        machine.workspace,
        { ...env, ...inputVariables(inputs), ...state },
        started.signal,
        started,
      );
    };
    const { post } = runs;
    const definition = { name: `Post ${uses}`, if: runs['post-if'] ?? 'always()' };
    if (post) this.#posts.push({ definition, work: (started) => node(post, started) });
    return node(runs.main ?? '', step);
  }
}
