import { parseScenario, type Report, type RunOptions } from '@open-autonomy/scenarios';
import { expect } from 'vitest';
import { parse, stringify } from 'yaml';
import { inProcessAction } from '../src/in-process.ts';
import { simulate } from '../src/simulate.ts';

const BASE = `
id: loop
repo:
  files: { README.md: "# Demo\\n", test.sh: "grep -q Usage README.md\\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
`;

export const OPEN = 'open_issue: { title: Add usage, body: One line. }';
export const DEVELOP = 'dispatch: { workflow: developer, inputs: { issue_number: 1 } }';

function merged(base, over) {
  const isMapping = (value) => value?.constructor === Object;
  if (!isMapping(base) || !isMapping(over) || Object.keys(over).length === 0) return over;
  return { ...base, ...Object.fromEntries(Object.keys(over).map((key) => [key, merged(base[key], over[key])])) };
}

/** For a test of what a job's own process holds, or of how it ends. */
export const REAL_PROCESSES = { action: undefined };

/** Plays `yaml` over a small repository whose developer and reviewer do the obvious. */
export function play(yaml: string, options: Partial<RunOptions> = {}): Promise<Report> {
  const file = parseScenario('loop.yml', stringify(merged(parse(BASE), parse(yaml))));
  return simulate(file, {
    openApiFile: process.env.GITHUB_OPENAPI_FILE,
    briefTimeline: true,
    action: inProcessAction,
    ...options,
  });
}

export async function passes(yaml: string, options: Partial<RunOptions> = {}): Promise<Report> {
  const report = await play(yaml, options);
  const failedJobs = report.runs.flatMap(({ jobs }) => jobs).filter(({ conclusion }) => conclusion === 'failure');
  const failures = report.failures.map(({ where, message }) => `${where}: ${message}`);
  expect(failures, failedJobs.map(({ log }) => log.split('##[error]', 1)[0]?.slice(-600)).join('\n')).toEqual([]);
  return report;
}
