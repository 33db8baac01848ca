import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  closed,
  decodeText,
  list,
  mapOf,
  oneOf,
  optional,
  positive,
  readData,
  type Static,
  suggest,
  Type,
  text,
  UserError,
} from '@open-autonomy/core';
import type { TaskState } from '@open-autonomy/gates';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { MODEL_SCRIPT_SCHEMA, type ModelScript } from '@open-autonomy/scenarios';

const GRADERS = ['coverage', 'autonomy', 'rubric'] as const;

const CRITERION = closed({
  id: text,
  weight: Type.Number({ exclusiveMinimum: 0 }),
  criterion: text,
  guidance: Type.Optional(text),
});

const labels = Type.Optional(list(text));
/** `evidence` has the kinds of decision that must be on record, in their order. */
const LIVE_SCENARIO = closed({
  id: text,
  issue: closed({ title: text, body: text, labels }),
  state: Type.Unsafe<TaskState>(text),
  labels,
  evidence: list(text),
});
/** A scenario that needs only an issue and the schedule, so that it can run on a live repository. */
export type LiveScenario = Static<typeof LIVE_SCENARIO>;

const WORKLOAD = closed({
  name: Type.String({ pattern: '^[\\w.-]{1,60}$' }),
  graders: list(oneOf(...GRADERS), { minItems: 1 }),
  intake: closed({ mode: oneOf('goal', 'scenarios', 'none') }),
  ...optional({
    kind: text,
    summary: text,
    timeBudgetMinutes: positive,
    appliesTo: list(text),
    rubric: list(CRITERION),
  }),
});

export interface Workload extends Static<typeof WORKLOAD> {
  folder: string;
  goal: { title: string; body: string };
}

const WORKLOADS = join(PACKAGE_ROOT, 'bench/workload');

function readContent(file: string, purpose: string): Buffer {
  if (existsSync(file)) return readFileSync(file);
  throw new UserError(`${file} is missing. It holds ${purpose}.`);
}

export function workloadNames(): string[] {
  return readdirSync(WORKLOADS).sort();
}

/** Reads a workload, given as a bundled one's name or as a folder. */
export function readWorkload(name: string): Workload {
  const folder = /[/\\]/.test(name) ? resolve(name) : join(WORKLOADS, name);
  if (!existsSync(folder))
    throw new UserError(`There is no workload \`${name}\`: ${suggest(basename(name), workloadNames())}`);
  const file = join(folder, 'workload.json');
  const written = readData(file, readContent(file, "the workload's settings"), WORKLOAD);
  const [heading = '', ...rest] = decodeText(readContent(join(folder, 'goal.md'), 'the goal'))
    .trim()
    .split('\n');
  return { ...written, folder, goal: { title: heading.replace(/^#+\s*/, ''), body: rest.join('\n').trim() } };
}

export function readScript({ folder }: Workload): ModelScript {
  const file = join(folder, 'model.yml');
  return readData(
    file,
    readContent(file, 'what the scripted model does; with --model none is needed'),
    MODEL_SCRIPT_SCHEMA,
  );
}

export function readLiveScenarios({ folder }: Workload): LiveScenario[] {
  const file = join(folder, 'live.yml');
  return readData(file, readContent(file, 'the scenarios that can run on a live repository'), list(LIVE_SCENARIO));
}

/** The ids of the scenarios that are about GitHub Actions itself, or about a job's own process. */
export function listNeeding({ folder }: Workload, need: 'actions' | 'processes'): string[] {
  const file = join(folder, `needs-${need}.yml`);
  return existsSync(file) ? Object.keys(readData(file, readFileSync(file), mapOf(text))) : [];
}

export function listScenarioFiles({ folder }: Workload): Map<string, string> {
  const scenarios = join(folder, 'scenarios');
  const files = existsSync(scenarios) ? readdirSync(scenarios).filter((file) => /\.ya?ml$/.test(file)) : [];
  return new Map(files.sort().map((file) => [file.replace(/\.ya?ml$/, ''), join(scenarios, file)]));
}
