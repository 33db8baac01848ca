/** Measures one cell on the simulator. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Substrate, suggest, UserError } from '@open-autonomy/core';
import { type RealModel, realProvider, scriptedProvider } from '@open-autonomy/scenarios';
import type { Judge } from './graders/judge.ts';
import { observe } from './graders/observe.ts';
import { score } from './graders/score.ts';
import { launch, teardown } from './lifecycle.ts';
import { progress, scenarioLine } from './output/terminal.ts';
import { type Cell, cellOf, coverageOf, type Trial } from './result.ts';
import { runScenarioFile, sideBySide } from './scenarios.ts';
import { letSchedulesRun, startSimulatedTarget } from './targets/simulator.ts';
import { scenarioFilesOf, scriptOf, type Workload } from './workload.ts';

export interface CellRequest {
  workload: Workload;
  profile: string;
  substrate: Substrate;
  repeat: number;
  usdCents: number;
  /** Only these scenarios. Empty for all. */
  only: string[];
  realModel: RealModel | undefined;
  judge: Judge | undefined;
}

async function scenarioTrial({ workload, profile, only }: CellRequest): Promise<Trial> {
  const began = performance.now();
  const files = scenarioFilesOf(workload);
  const unknown = only.find((id) => !files.has(id));
  if (unknown)
    throw new UserError(`${workload.name} has no scenario \`${unknown}\`: ${suggest(unknown, [...files.keys()])}`);
  const chosen = [...files].filter(([id]) => only.length === 0 || only.includes(id));
  let done = 0;
  const outcomes = await sideBySide(chosen, ([id, path]) =>
    runScenarioFile(id, path, {
      profile: /[/\\]/.test(profile) ? resolve(profile) : profile,
      onOutcome: (outcome) => progress(`[${String(++done).padStart(2)}/${chosen.length}] ${scenarioLine(outcome)}`),
    }),
  );
  const coverage = coverageOf(outcomes);
  return { passed: coverage.passed, seconds: (performance.now() - began) / 1000, coverage };
}

async function goalTrial({ workload, profile, usdCents, realModel, judge }: CellRequest): Promise<Trial> {
  const began = performance.now();
  const provider = realModel ? realProvider(realModel) : await scriptedProvider(scriptOf(workload), {});
  const scratch = await mkdtemp(join(tmpdir(), 'open-autonomy-bench-'));
  const target = await startSimulatedTarget(provider, scratch);
  try {
    target.simulator.onEvent(
      (event) =>
        event.type === 'activity' && /^(?:opened|closed)$/.test(event.action ?? '') && progress(`  ${event.text}`),
    );
    const variables = { PUBLIC_AGENT_HARNESS: 'builtin', ...(realModel && { PUBLIC_AGENT_MODEL: realModel.name }) };
    const installation = await launch(target, { workload, profile, usdCents, funder: undefined, variables }, scratch);
    await letSchedulesRun(target.simulator, target.github.fullName, installation, workload);
    const trial = await score(workload, await observe(target.github, scratch), judge, scratch, began);
    await teardown(target);
    return trial;
  } finally {
    await target.close();
    await provider.close();
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function measureCell(request: CellRequest): Promise<Cell> {
  const { workload, profile, substrate, repeat, realModel } = request;
  const isScripted = workload.intake.mode === 'scenarios';
  if (isScripted && realModel)
    throw new UserError(
      `The scenarios of ${workload.name} script the model's every step. Use --model with another workload, or with --live.`,
    );
  const trials: Trial[] = [];
  while (trials.length < repeat) {
    progress(
      `${workload.name}, ${profile} on ${substrate}${repeat > 1 ? `, trial ${trials.length + 1} of ${repeat}` : ''}`,
    );
    trials.push(await (isScripted ? scenarioTrial(request) : goalTrial(request)));
  }
  return cellOf(
    { workload: workload.name, profile, substrate, target: 'simulator', model: realModel?.name ?? 'scripted' },
    trials,
  );
}
