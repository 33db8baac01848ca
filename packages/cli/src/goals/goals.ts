import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readIfThere, UserError, writeWhole } from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { logExcerpt } from '@open-autonomy/gates';
import { askGit } from '@open-autonomy/git';
import {
  computeFitness,
  DEFAULT_CHECK_MINUTES,
  DEFAULT_PROGRAM,
  EMPTY_GOALS,
  findGoal,
  GOALS_FILE,
  type Goal,
  goalId,
  inScratchCheckout,
  MAX_WEIGHT,
  measureGoals,
  PROGRAM_FILE,
  parseGoals,
  parseProgram,
  type Reading,
  withGoal,
  withoutGoal,
  withWeight,
} from '@open-autonomy/goals';
import { openSandbox, runShell } from '@open-autonomy/harness';
import type { Sandbox } from '@open-autonomy/runtime';
import { findCheckout, listHandedValues, runEnvironment, secretsIn } from '@open-autonomy/substrate-local';
import { columns, indent, print, show } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';
import { findProposalInWorkingTree, readSandboxSettings } from './proposed-code.ts';

const COMMIT_HINT = `Commit ${GOALS_FILE}: goals count once they are on the default branch.`;

async function goalsFile({ dir }: CommonOptions): Promise<{ root: string; path: string; text: string }> {
  const { root } = await findCheckout(dir);
  const path = join(root, GOALS_FILE);
  const text = readIfThere(path);
  if (text === undefined) throw new UserError(`There is no ${GOALS_FILE}. Run \`open-autonomy goals init\`.`);
  return { root, path: realpathSync(path), text };
}

function save(path: string, text: string): void {
  if (text.includes('\ufffd'))
    throw new UserError(`${path} is not UTF-8 text, and an edit would damage it. Save it as UTF-8.`);
  writeWhole(path, text);
}

function table(goals: readonly Goal[]): string {
  if (goals.length === 0) return `${GOALS_FILE} has no goals. Add one with \`open-autonomy goals add\`.`;
  return columns([
    ['GOAL', 'WEIGHT', 'CHECK'],
    ...goals.map(({ id, weight, check }) => [id, String(weight), check]),
  ]).join('\n');
}

/** Validates `file`, or without one the repository's goals file and its program. */
export async function validateGoals(file: string | undefined, options: CommonOptions): Promise<void> {
  if (file === undefined) {
    const { root, text } = await goalsFile(options);
    const [goals, program] = [parseGoals(text), parseProgram(readIfThere(join(root, PROGRAM_FILE)))];
    return show(options, { goals, program }, () => table(goals));
  }
  const text = readIfThere(file);
  if (text === undefined) throw new UserError(`There is no file ${file}.`);
  if (/program/i.test(basename(file)))
    return show(options, { program: parseProgram(text, file) }, () => `${file} is valid.`);
  const goals = parseGoals(text, file);
  show(options, { goals }, () => table(goals));
}

type MeasureOptions = CommonOptions & { commit?: string; env: string[] };

async function measured(names: string[], options: MeasureOptions): Promise<Reading[]> {
  const { root, gitDir } = await findCheckout(options.dir);
  const chosen = (text: string): Goal[] => {
    const goals = parseGoals(text);
    return names.length > 0 ? names.map((name) => findGoal(goals, name)) : goals;
  };
  const env = runEnvironment(process.env, options.env, secretsIn(process.env));
  const tell = ({ id, weight, state, output }: Reading): void => {
    if (options.json) return;
    print(`${state.padEnd(6)}  ${id} (weight ${weight})`);
    if (state !== 'passed' && output.trim())
      print(indent(logExcerpt(output).split('\n').slice(-8).join('\n'), '        '));
  };
  return untilInterrupted(async (signal) => {
    const secrets = [...secretsIn(process.env), ...listHandedValues(process.env, options.env)];
    const openOwnSandbox = async (): Promise<Sandbox> =>
      openSandbox(await readSandboxSettings(gitDir), env, { clone: root });
    const tools = { openSandbox: openOwnSandbox, env, secrets, signal };
    const found = options.commit === undefined ? await findProposalInWorkingTree(root) : undefined;
    if (found)
      console.error(`Your files may hold the work of ${found.proposal}, so a copy is measured, in the sandbox.`);
    const wanted = options.commit ?? found?.commit;
    if (wanted === undefined) {
      // Measure the maintainer's own working tree with no sandbox, as they would run their tests. Skip the set-up,
      // which is for a fresh checkout and could undo what they have installed.
      const goalFiles = { goals: chosen((await goalsFile(options)).text), program: DEFAULT_PROGRAM };
      return measureGoals({ ...tools, shell: runShell, cwd: root }, goalFiles, tell);
    }
    const commit = await askGit(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${wanted}^{commit}`]);
    if (commit === undefined) throw new UserError(`"${wanted}" is not a commit of this repository.`);
    return inScratchCheckout(gitDir, commit, tools, (runner) => {
      const text = readIfThere(join(runner.cwd, GOALS_FILE));
      if (text === undefined) throw new UserError(`${wanted} has no ${GOALS_FILE}.`);
      const program = parseProgram(readIfThere(join(runner.cwd, PROGRAM_FILE)));
      return measureGoals(runner, { goals: chosen(text), program }, tell);
    });
  });
}

export async function measure(names: string[], options: MeasureOptions): Promise<void> {
  const goals = await measured(names, options);
  if (goals.length === 0) throw new UserError(table([]));
  const met = goals.filter(({ state }) => state === 'passed').length;
  const fitness = computeFitness(goals);
  show(options, { fitness, goals }, () => `\n${met} of ${goals.length} goals are met: ${fitness}% by weight.`);
  if (met < goals.length) process.exitCode = 1;
}

/**
 * Finds the goals whose check's program is gone, and removes them with `--apply`. A check that fails, or is slow, still
 * measures something.
 */
export async function prune(options: MeasureOptions & { apply?: boolean }): Promise<void> {
  const stale = (await measured([], { ...options, json: true })).filter(({ missing }) => missing);
  const { path, text } = await goalsFile(options);
  const removed = options.apply === true && stale.length > 0;
  if (removed)
    save(
      path,
      stale.reduce((rest, { id }) => withoutGoal(rest, id), text),
    );
  show(options, { stale, removed }, () => {
    if (stale.length === 0) return 'Every check can run. There is nothing to prune.';
    const rows = columns(stale.map(({ id, output }) => [id, output.trim().split('\n').at(-1) ?? '']));
    const next = removed
      ? `They are removed. ${COMMIT_HINT}`
      : 'Install what is missing, or add --apply to remove them.';
    return `The checks of these goals cannot run:\n${indent(rows.join('\n'))}\n${next}`;
  });
}

export async function add(
  name: string,
  options: CommonOptions & { check: string; weight: number; timeout?: number; description?: string },
): Promise<void> {
  const { root } = await findCheckout(options.dir);
  const isNew = !readIfThere(join(root, GOALS_FILE))?.trim();
  const { path, text } = isNew ? { path: join(root, GOALS_FILE), text: EMPTY_GOALS } : await goalsFile(options);
  const { check, weight, timeout: timeoutMinutes = DEFAULT_CHECK_MINUTES, description = '' } = options;
  save(path, withGoal(text, { id: name, check: check.trim(), weight, timeoutMinutes, description }));
  print(`Added ${goalId(name)}. ${COMMIT_HINT}`);
}

export async function remove(name: string, options: CommonOptions): Promise<void> {
  const { path, text } = await goalsFile(options);
  save(path, withoutGoal(text, name));
  print(`Removed ${goalId(name)}. ${COMMIT_HINT}`);
}

export async function prioritize(name: string, asked: number | undefined, options: CommonOptions): Promise<void> {
  const { path, text } = await goalsFile(options);
  const goals = parseGoals(text);
  const goal = findGoal(goals, name);
  const weight =
    asked ?? Math.max(goal.weight, ...goals.filter((other) => other !== goal).map((other) => other.weight + 1));
  if (weight > MAX_WEIGHT) throw new UserError(`No weight is above ${MAX_WEIGHT}. Lower the goal that has it first.`);
  save(path, withWeight(text, name, weight));
  print(`${goal.id} has the weight ${weight}. ${COMMIT_HINT}`);
}
