/** Measures one cell on the simulator. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Substrate, suggest, UserError } from '@open-autonomy/core';
import { connectGitHub } from '@open-autonomy/host-github';
import { compile } from '@open-autonomy/install/compile/compile';
import { type RealModel, realProvider, scriptedProvider, startStage } from '@open-autonomy/scenarios';
import { inProcessAction } from '@open-autonomy/simulation/in-process';
import { localScheduler } from '@open-autonomy/simulation/local-scheduler';
import { describeMachine } from '@open-autonomy/simulation/machine';
import type { Judge } from './graders/judge.ts';
import { observe } from './graders/observe.ts';
import { score } from './graders/score.ts';
import { launch, teardown } from './lifecycle.ts';
import { progress, scenarioLine } from './output/terminal.ts';
import { type Cell, measureCoverage, type ScenarioOutcome, type Trial, toCell } from './result.ts';
import { runScenarioFile, sideBySide } from './scenarios.ts';
import { letSchedulesRun, loginOn, startSimulatedTarget } from './targets/simulator.ts';
import { listNeeding, listScenarioFiles, readScript, type Workload } from './workload.ts';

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
  /** Runs the jobs in this process where a scenario allows it. */
  quick?: boolean | undefined;
}

/** A scenario's paths are relative to its own file. */
function anchored(profile: string): string {
  return /[/\\]/.test(profile) ? resolve(profile) : profile;
}

async function scenarioTrial({ workload, profile, substrate, only, quick }: CellRequest): Promise<Trial> {
  const began = performance.now();
  const files = listScenarioFiles(workload);
  const unknown = only.find((id) => !files.has(id));
  if (unknown)
    throw new UserError(`${workload.name} has no scenario \`${unknown}\`: ${suggest(unknown, [...files.keys()])}`);
  const wanted = [...files].filter(([id]) => only.length === 0 || only.includes(id));
  const unfit = substrate === 'local' ? listNeeding(workload, 'actions') : [];
  const needProcesses = listNeeding(workload, 'processes');
  const chosen = wanted.filter(([id]) => !unfit.includes(id));
  const unrun = wanted
    .filter(([id]) => unfit.includes(id))
    .map(([id]): ScenarioOutcome => ({ id, outcome: 'not_run', failures: [] }));
  let done = 0;
  const outcomes = await sideBySide(chosen, ([id, path]) =>
    runScenarioFile(id, path, {
      profile: anchored(profile),
      substrate: substrate === 'local' ? localScheduler : undefined,
      action: quick && !needProcesses.includes(id) ? inProcessAction : undefined,
      onOutcome: (outcome) => progress(`[${String(++done).padStart(2)}/${chosen.length}] ${scenarioLine(outcome)}`),
    }),
  );
  const coverage = measureCoverage([...outcomes, ...unrun]);
  return { passed: coverage.passed, seconds: (performance.now() - began) / 1000, coverage };
}

async function goalTrial({ workload, profile, usdCents, realModel, judge, quick }: CellRequest): Promise<Trial> {
  const began = performance.now();
  const provider = realModel ? realProvider(realModel) : await scriptedProvider(readScript(workload), {});
  const scratch = await mkdtemp(join(tmpdir(), 'open-autonomy-bench-'));
  const target = await startSimulatedTarget(provider, scratch, quick);
  try {
    target.simulator.onEvent(
      (event) =>
        event.type === 'activity' && /^(?:opened|closed)$/.test(event.action ?? '') && progress(`  ${event.text}`),
    );
    const variables = { PUBLIC_AGENT_HARNESS: 'builtin', ...(realModel && { PUBLIC_AGENT_MODEL: realModel.name }) };
    const installation = await launch(target, { workload, profile, usdCents, funder: undefined, variables }, scratch);
    await letSchedulesRun({ simulator: target.simulator, fullName: target.github.fullName }, installation, workload);
    const trial = await score(workload, await observe(target.github, scratch), judge, scratch, began);
    await teardown(target);
    return trial;
  } finally {
    await target.close();
    await provider.close();
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The local scheduler needs no provisioning, and brings its own proxy. */
async function localGoalTrial({ workload, profile, realModel, judge }: CellRequest): Promise<Trial> {
  const began = performance.now();
  const setting = {
    id: workload.name,
    profile: anchored(profile),
    repo: { from: 'seed' },
    ...(!realModel && { model: readScript(workload) }),
  };
  const { hosting, substrate, installation, close } = await startStage(setting, workload.folder, {
    compile,
    substrate: localScheduler,
    realModel,
    briefTimeline: true,
    ...(await describeMachine()),
  });
  const scratch = await mkdtemp(join(tmpdir(), 'open-autonomy-bench-'));
  try {
    const { github: simulator, repository } = hosting;
    const github = await connectGitHub({ repo: repository.fullName, env: loginOn(simulator) });
    if (workload.intake.mode === 'goal') await github.octokit.rest.issues.create({ ...github.repo, ...workload.goal });
    const fire = (agent: string): Promise<void> => substrate.schedule(agent).then(() => substrate.settle({}));
    if (installation) await letSchedulesRun({ simulator, fullName: repository.fullName, fire }, installation, workload);
    return await score(workload, await observe(github, scratch), judge, scratch, began);
  } finally {
    await close();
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
    trials.push(await (isScripted ? scenarioTrial : substrate === 'local' ? localGoalTrial : goalTrial)(request));
  }
  return toCell(
    { workload: workload.name, profile, substrate, target: 'simulator', model: realModel?.name ?? 'scripted' },
    trials,
  );
}
