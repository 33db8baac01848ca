import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '@open-autonomy/cli/package-files';
import { decodeText, readData, suggest, UserError } from '@open-autonomy/core';
import { validatorFor } from '@open-autonomy/core/schema';
import type { TaskState } from '@open-autonomy/gates';
import { MODEL_SCRIPT_SCHEMA, type ModelScript } from '@open-autonomy/scenarios';

export const GRADERS = ['coverage', 'autonomy', 'rubric'] as const;

export interface Criterion {
  id: string;
  weight: number;
  criterion: string;
  guidance?: string;
}

/** A scenario that needs only an issue and the schedule, so that it can run on a live repository. */
export interface LiveScenario {
  id: string;
  issue: { title: string; body: string; labels?: string[] };
  state: TaskState;
  labels?: string[];
  /** The kinds of decision that must be on record, in this order. */
  evidence: string[];
}

interface Written {
  name: string;
  summary?: string;
  timeBudgetMinutes?: number;
  appliesTo?: string[];
  graders: (typeof GRADERS)[number][];
  intake: { mode: 'goal' | 'scenarios' | 'none' };
  rubric?: Criterion[];
}

export interface Workload extends Written {
  folder: string;
  goal: { title: string; body: string };
}

const WORKLOADS = join(PACKAGE_ROOT, 'bench/workload');

const text = { type: 'string', minLength: 1 };
const texts = { type: 'array', items: text };
const closed = (properties: object, ...required: string[]): object => ({
  type: 'object',
  additionalProperties: false,
  properties,
  required,
});

const validateWorkload = validatorFor<Written>(
  closed(
    {
      name: { type: 'string', pattern: '^[\\w.-]{1,60}$' },
      kind: text,
      summary: text,
      timeBudgetMinutes: { type: 'integer', minimum: 1 },
      appliesTo: texts,
      graders: { type: 'array', minItems: 1, items: { enum: GRADERS } },
      intake: closed({ mode: { enum: ['goal', 'scenarios', 'none'] } }, 'mode'),
      rubric: {
        type: 'array',
        items: closed(
          { id: text, weight: { type: 'number', exclusiveMinimum: 0 }, criterion: text, guidance: text },
          'id',
          'weight',
          'criterion',
        ),
      },
    },
    'name',
    'graders',
    'intake',
  ),
);
const validateScript = validatorFor<ModelScript>(MODEL_SCRIPT_SCHEMA);
const validateLive = validatorFor<LiveScenario[]>({
  type: 'array',
  items: closed(
    {
      id: text,
      issue: closed({ title: text, body: text, labels: texts }, 'title', 'body'),
      state: text,
      labels: texts,
      evidence: texts,
    },
    'id',
    'issue',
    'state',
    'evidence',
  ),
});

function contentOf(file: string, purpose: string): Buffer {
  if (existsSync(file)) return readFileSync(file);
  throw new UserError(`${file} is missing. It holds ${purpose}.`);
}

export function workloadNames(): string[] {
  return readdirSync(WORKLOADS).sort();
}

/** By a bundled workload's name, or by its folder. */
export function readWorkload(name: string): Workload {
  const folder = /[/\\]/.test(name) ? resolve(name) : join(WORKLOADS, name);
  if (!existsSync(folder))
    throw new UserError(`There is no workload \`${name}\`: ${suggest(basename(name), workloadNames())}`);
  const file = join(folder, 'workload.json');
  const written = readData(file, contentOf(file, "the workload's settings"), validateWorkload);
  const [heading = '', ...rest] = decodeText(contentOf(join(folder, 'goal.md'), 'the goal'))
    .trim()
    .split('\n');
  return { ...written, folder, goal: { title: heading.replace(/^#+\s*/, ''), body: rest.join('\n').trim() } };
}

export function scriptOf({ folder }: Workload): ModelScript {
  const file = join(folder, 'model.yml');
  return readData(file, contentOf(file, 'what the scripted model does; with --model none is needed'), validateScript);
}

export function liveScenariosOf({ folder }: Workload): LiveScenario[] {
  const file = join(folder, 'live.yml');
  return readData(file, contentOf(file, 'the scenarios that can run on a live repository'), validateLive);
}

/** The ids of the scenarios that are about GitHub Actions itself. */
export function needingActions({ folder }: Workload): string[] {
  const file = join(folder, 'needs-actions.yml');
  const validate = validatorFor<object>({ type: 'object', additionalProperties: text });
  return existsSync(file) ? Object.keys(readData(file, readFileSync(file), validate)) : [];
}

export function scenarioFilesOf({ folder }: Workload): Map<string, string> {
  const scenarios = join(folder, 'scenarios');
  const files = existsSync(scenarios) ? readdirSync(scenarios).filter((file) => /\.ya?ml$/.test(file)) : [];
  return new Map(files.sort().map((file) => [file.replace(/\.ya?ml$/, ''), join(scenarios, file)]));
}
