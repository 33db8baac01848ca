import { hasCheckJobs, POLICY_PATH, plural, UserError } from '@open-autonomy/core';
import { type Engine, requireAllModels, withEngine } from '@open-autonomy/engine/engine';
import { measureTip, scheduledExperiments } from '@open-autonomy/engine/goal-experiments';
import type { EngineOptions } from '@open-autonomy/engine/options';
import { chooseCodeHost } from '@open-autonomy/engine/repository';
import { CycleHistory, evolve, findGaps, requireAnswers, takeSnapshot } from '@open-autonomy/goals';
import { eventLine, print, show } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';

type EvolveOptions = EngineOptions & { maxCycles?: number; dryRun?: boolean };

async function preview(
  { scheduler, local, tools }: Engine,
  options: EvolveOptions,
  signal: AbortSignal,
): Promise<void> {
  const measurement = await measureTip(scheduler.stepRunner.ports, local.checkout.gitDir, { ...tools, signal });
  requireAnswers(measurement);
  const gaps = findGaps(measurement.readings);
  const last = takeSnapshot(measurement);
  show(options, { gaps: gaps.map(({ id }) => id), last }, () =>
    gaps.length === 0
      ? 'Every goal is met.'
      : [
          `${last.fitness}% by weight is met. The gaps, in the order of work:`,
          ...gaps.map(({ id, weight }) => `  ${id} (weight ${weight})`),
        ].join('\n'),
  );
}

/**
 * Runs the goal loop on the clone's own default branch, whatever the profile's code host, so nothing is ever pushed.
 */
export function runEvolve(options: EvolveOptions): Promise<void> {
  const tell = (line: string): void => (options.json ? console.error(eventLine(line)) : print(eventLine(line)));
  const request = {
    ...options,
    command: 'evolve',
    codeHost: 'local-git' as const,
    leavesGoals: true,
    say: (line: string) => tell(`  ${line}`),
  };

  return untilInterrupted((signal) =>
    withEngine(request, async (engine) => {
      const { scheduler, local, tools } = engine;
      if (options.dryRun) return preview(engine, options, signal);
      const { ci, sandbox } = (await scheduler.stepRunner.base()).installation.policy;
      if (!hasCheckJobs({ ci }) || ci.workflows.length > 0) {
        throw new UserError(
          `Nothing is merged unchecked, and \`evolve\` runs no workflow. Put the checks in \`ci.commands\` in ${POLICY_PATH}, leave \`ci.workflows\` empty, and commit that. If the goals are your only checks, write \`commands: ["true"]\`.`,
        );
      }
      await requireAllModels(engine);
      const { gitDir, stateDir } = local.checkout;
      const history = new CycleHistory(stateDir);
      if (!sandbox.enabled) tell('Runs are not sandboxed.');
      tell(`To stop the loop: touch ${JSON.stringify(history.killSwitches[0])}`);
      const experiments = scheduledExperiments(scheduler, local.asOperator, gitDir, tools);
      const evolution = await evolve({ experiments, history, maxCycles: options.maxCycles, signal, tell });
      const elsewhere = (await chooseCodeHost(local.checkout, local.host.defaultBranch)) !== local.name;
      const kept = evolution.cycles.filter(({ outcome }) => outcome === 'kept').length;
      show(options, { ...evolution, history: history.file }, () =>
        [
          evolution.reason,
          `${kept} of ${plural(evolution.cycles.length, 'experiment')} landed on ${local.host.defaultBranch}. Nothing was pushed.`,
          ...(elsewhere ? ['Its tasks are in this clone: add --code-host local-git to `tasks` and `agent`.'] : []),
        ].join('\n'),
      );
      if (evolution.stopped === 'max-failures' || evolution.stopped === 'waiting') process.exitCode = 1;
    }),
  );
}
