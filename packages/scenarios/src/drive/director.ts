import { isMapping, type KeyPath, showPath, UserError } from '@open-autonomy/core';
import { unmetExpectations } from '../expect/check.ts';
import type { Expectations } from '../file/expect-schema.ts';
import type { ScenarioFile } from '../file/read-scenario.ts';
import { listActions } from '../file/scenario-rules.ts';
import { defaultUser } from '../file/scenario-schema.ts';
import { ACTION_NAMES, type Action, type Step } from '../file/step-schema.ts';
import type { Failure } from '../result.ts';
import { OWNER } from '../stage/hosting.ts';
import { Refused } from '../stage/person.ts';
import type { Stage } from '../stage/stage.ts';
import { describeAction, performAction } from './actions.ts';
import type { Hold } from './hold.ts';
import { expand } from './placeholders.ts';

/** Takes a scenario's steps on a stage, and collects what does not go as it says. */
export class Director {
  readonly failures: Failure[] = [];
  readonly #file: ScenarioFile;
  readonly #stage: Stage;
  readonly #cli: string[] | undefined;
  #hold: Hold | undefined;

  constructor(file: ScenarioFile, stage: Stage, cli: string[] | undefined) {
    this.#file = file;
    this.#stage = stage;
    this.#cli = cli;
  }

  /** False when the step could not be taken, so that the later ones would make no sense. */
  async take(step: Step, path: KeyPath): Promise<boolean> {
    const keepsHold = step.during !== undefined && step.during === this.#hold?.agent;
    const hold = step.during === undefined || keepsHold ? undefined : this.#stage.hold(step.during);
    try {
      for (const [action, place] of listActions(step, path)) await this.#act(action, place, step.refused);
      await this.#settle(step, hold, keepsHold);
    } catch (error) {
      hold?.release();
      if (!(error instanceof Refused || error instanceof UserError)) throw error;
      this.#fail('step', path, error.message);
      return false;
    }
    if (step.expect) await this.check(step.expect, [...path, 'expect']);
    return true;
  }

  /** Lets whatever was stopped run to its end. */
  async finish(): Promise<void> {
    await this.#settle({}, undefined, false);
  }

  async check(expectations: Expectations, path: KeyPath): Promise<void> {
    try {
      const expanded = expand(expectations, this.#stage.values);
      for (const unmet of unmetExpectations(expanded, await this.#stage.state(), [...path])) {
        this.#fail('expectation', unmet.path, unmet.message);
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#fail('expectation', path, error.message);
    }
  }

  async #act(action: Action, path: KeyPath, mustBeRefused = false): Promise<void> {
    const name = ACTION_NAMES.find((candidate) => action[candidate] !== undefined);
    if (name === undefined) return;
    const stage = this.#stage;
    const details: unknown = expand(action[name], stage.values);
    const login = String((isMapping(details) && details.by) || (defaultUser(this.#file.scenario) ?? OWNER));
    stage.witness.note({ kind: 'step', text: describeAction(name, details, login) });
    const fault = (messages: string[]): void => {
      for (const message of messages) this.#fail('expectation', [...path, name], message);
    };
    try {
      await performAction(name, details, { stage, cli: this.#cli, by: stage.hosting.person(login), fault });
    } catch (error) {
      if (mustBeRefused && error instanceof Refused) return stage.witness.note({ kind: 'step', text: error.message });
      throw error;
    }
    if (mustBeRefused) fault(['expected GitHub to refuse this, and it did not']);
  }

  async #settle({ until }: Step, hold: Hold | undefined, keepsHold: boolean): Promise<void> {
    const { substrate, witness } = this.#stage;
    const seen = witness.timeline.length;
    const reached = (): boolean =>
      witness.timeline.slice(seen).some((moment) => moment.kind === 'job' && moment.name === until);
    const run = (): Promise<void> => substrate.settle({ until, signal: hold?.signal, except: this.#hold?.run });

    await run();
    if (this.#hold && !keepsHold) {
      this.#hold.release();
      this.#hold = undefined;
      if (!reached() && !hold?.signal.aborted) await run();
    }
    witness.noteDecisions();
    this.#hold = hold ?? this.#hold;
    if (until !== undefined && !reached()) throw new UserError(`everything ended, and ${until} had not run`);
    if (hold && hold.run === undefined)
      throw new UserError(`everything ended, and the model of ${hold.agent} had not run`);
  }

  #fail(kind: Failure['kind'], path: KeyPath, message: string): void {
    const { file, line, column } = this.#file.locate({ rule: 'invalid-value', path, message });
    this.failures.push({ kind, where: showPath(path), message, position: { file, line, column } });
  }
}
