import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratch, removeScratch } from '@open-autonomy/core';
import { startScriptedModel } from '@open-autonomy/scenarios';
import { capabilities, limits, parameters, timeout, triggers } from '@open-autonomy/simulation/runner-probes/features';
import { core, furtherOperations, type Observations } from '@open-autonomy/simulation/runner-probes/operations';
import { Bench } from '@open-autonomy/simulation/runner-probes/rig';
import { RIGS, type RunnerName } from '@open-autonomy/simulation/runner-probes/rigs';
import { columns, show } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';

type Probe = [group: string, observe: (bench: Bench) => Promise<Observations>];

export interface Column {
  runner: RunnerName;
  /** Whether the core holds. */
  passed: boolean;
  /** By group, then by row. */
  observed: Record<string, Observations>;
}

const CORE: Probe = ['core', core];
const FURTHER: Probe[] = [
  ['operations', furtherOperations],
  ['capabilities', capabilities],
  ['parameters', parameters],
  ['triggers', triggers],
  ['limits', limits],
];

async function observe(runner: RunnerName, probes: Probe[], signal: AbortSignal): Promise<[string, Observations][]> {
  const folder = makeScratch();
  const notes = join(folder, 'notes');
  mkdirSync(notes);
  const model = await startScriptedModel({ spender: [{ loop: true }] });
  try {
    const provider = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: 'made-up-for-the-scripted-model' };
    const rig = await RIGS[runner]({ folder, notes, provider });
    const bench = new Bench(rig, notes, () => model.runs.reduce((sum, { requests }) => sum + requests, 0), signal);
    const seen: [string, Observations][] = [];
    try {
      for (const [group, probe] of probes) seen.push([group, await probe(bench)]);
    } finally {
      await rig.close();
    }
    return seen;
  } finally {
    await model.close();
    removeScratch(folder);
  }
}

async function findColumn(runner: RunnerName, coreOnly: boolean, signal: AbortSignal): Promise<Column> {
  // The timeout takes a minute of waiting, so it gets a rig of its own.
  const sets: Probe[][] = coreOnly ? [[CORE]] : [[CORE, ...FURTHER], [['limits', timeout]]];
  const observed: Column['observed'] = {};
  for (const [group, seen] of (await Promise.all(sets.map((probes) => observe(runner, probes, signal)))).flat()) {
    observed[group] = { ...observed[group], ...seen };
  }
  return { runner, passed: Object.values(observed.core ?? {}).every(Boolean), observed };
}

function describe(matrix: Column[]): string {
  const rows = Object.entries(matrix[0]?.observed ?? {}).flatMap(([group, seen]) =>
    Object.keys(seen).map((row, at) => [
      at === 0 ? group : '',
      row,
      ...matrix.map(({ observed }) => (observed[group]?.[row] ? 'yes' : group === 'core' ? 'FAILED' : 'no')),
    ]),
  );
  const failed = matrix.filter(({ passed }) => !passed).map(({ runner }) => runner);
  return [
    ...columns([['', '', ...matrix.map(({ runner }) => runner)], ...rows]),
    '',
    ...(matrix.some(({ runner }) => runner === 'gh-actions')
      ? ['gh-actions ran the generated workflows on the simulator, and not on GitHub.']
      : []),
    failed.length > 0 ? `The core fails on ${failed.join(', ')}.` : 'The core passes.',
  ].join('\n');
}

export async function runConformance(
  asked: RunnerName | 'all',
  options: { core?: boolean; json?: boolean },
): Promise<void> {
  const runners = asked === 'all' ? (Object.keys(RIGS) as RunnerName[]) : [asked];
  if (!options.core) console.error('Each row is tried for real. The timeout alone takes more than a minute.');
  const matrix = await untilInterrupted((signal) =>
    Promise.all(runners.map((runner) => findColumn(runner, options.core === true, signal))),
  );
  const passed = matrix.every((column) => column.passed);
  show(options, { passed, runners: matrix }, () => describe(matrix));
  if (!passed) process.exitCode = 1;
}
