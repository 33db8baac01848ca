import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { folderReader, loadInstallation, MANIFEST_PATH, UserError, writeWhole } from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import {
  DEFAULT_CHECK_MINUTES,
  DEFAULT_PROGRAM,
  EMPTY_GOALS,
  GOALS_FILE,
  type Goal,
  goalId,
  PROGRAM_FILE,
  withGoal,
} from '@open-autonomy/goals';
import { detectToolchains } from '@open-autonomy/install/init/detect';
import { openProject } from '@open-autonomy/install/init/project';
import { findCheckout } from '@open-autonomy/substrate-local';
import { print } from '../terminal/output.ts';

/** Matches the commands that install dependencies, which a policy may list among its checks. */
const INSTALLS =
  /(?:^|&& )\S*(?:npm|yarn|bun|pip3?|uv|poetry|bundle|composer) (?:ci|install|sync)\b|-m (?:venv|pip install)\b/;

/** The policy's checks, or else those that `init` would find. */
async function findChecks(root: string): Promise<{ setup: string[]; commands: string[] }> {
  const ci = existsSync(join(root, MANIFEST_PATH)) ? (await loadInstallation(folderReader(root))).policy.ci : undefined;
  const sources = ci?.commands.length ? [ci] : detectToolchains(openProject(root));
  const commands = [...new Set(sources.flatMap((source) => source.commands))];
  return {
    setup: [...sources.flatMap((source) => source.setup), ...commands.filter((command) => INSTALLS.test(command))],
    commands: commands.filter((command) => !INSTALLS.test(command)),
  };
}

function programText(setup: readonly string[]): string {
  const { maxFiles, maxMinutes, maxCycles, maxFailures } = DEFAULT_PROGRAM;
  return `# Program

What \`open-autonomy evolve\` may do. ${GOALS_FILE} says what good looks like.

## Objective

Meet each goal with the smallest change that removes the cause. Never weaken a test to pass it.

## Mutable scope

- \`**\`

## Immutable scope

<!-- List what an experiment must leave alone, above all the tests that the checks run: - \`test/**\` -->

## Setup commands

${setup.map((command) => `- \`${command}\``).join('\n') || '<!-- List what a fresh checkout needs before the checks: - `npm ci` -->'}

## Experiment unit

- **max files:** ${maxFiles}
- **max minutes:** ${maxMinutes}

## Validation commands

<!-- List what else must pass before a change is kept: - \`make lint\` -->

## Stop conditions

- **max cycles:** ${maxCycles}
- **max failures:** ${maxFailures}
`;
}

function nameGoal(check: string): string {
  const last = check.replace(/.*&& /, '').replace(/^\S*\//, '');
  return goalId(last.replace(/ -\S+| \.\S*|\brun /g, '')).replace(/^[.-]+/, '');
}

function toGoal(id: string, check: string, weight: number, description: string): Goal {
  return { id, check, weight, timeoutMinutes: DEFAULT_CHECK_MINUTES, description };
}

async function interview(found: readonly Goal[]): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const ask = async (question: string): Promise<string> => (await terminal.question(question)).trim();
  let text = EMPTY_GOALS;
  try {
    for (const goal of found) {
      if (!/^n/i.test(await ask(`Should \`${goal.check}\` always pass? [Y/n] `))) text = withGoal(text, goal);
    }
    for (let name = await ask('Name another goal, or press Enter to finish: '); name; name = await ask('Another: ')) {
      const check = await ask('  Which command exits with 0 when it is met? ');
      const weight = Number((await ask('  How much does it matter, from 1 to 100? [5] ')) || 5);
      try {
        text = withGoal(text, toGoal(name, check, weight, ''));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        print(`  It was not added: ${error.message.replace(/^.*?error: /gm, '')}`);
      }
    }
    return text;
  } catch (error) {
    if (error instanceof Error && error.name === 'AbortError') throw new UserError('Nothing was written.');
    throw error;
  } finally {
    terminal.close();
  }
}

export async function initGoals(options: CommonOptions & { yes?: boolean }): Promise<void> {
  const { root } = await findCheckout(options.dir);
  const { setup, commands } = await findChecks(root);
  const found = commands
    .filter((command) => !command.includes('\n'))
    .map((check, at, all) => {
      const name =
        all.findIndex((other) => nameGoal(other) === nameGoal(check)) === at
          ? nameGoal(check)
          : `${nameGoal(check)}-${at + 1}`;
      return toGoal(name, check, /test|verify|check$/.test(check) ? 10 : 5, 'It passes.');
    });

  const keeps = (file: string): boolean => {
    const exists = existsSync(join(root, file));
    print(exists ? `Kept your ${file}.` : `Writing ${file}.`);
    return exists;
  };
  if (!keeps(GOALS_FILE)) {
    const text = process.stdin.isTTY && !options.yes ? await interview(found) : found.reduce(withGoal, EMPTY_GOALS);
    writeWhole(join(root, GOALS_FILE), text);
    if (text === EMPTY_GOALS) print('It has no goal yet. Add one: open-autonomy goals add tests --check "make test"');
  }
  if (!keeps(PROGRAM_FILE)) writeWhole(join(root, PROGRAM_FILE), programText(setup));
  print('Next: run `open-autonomy goals measure`, commit both files, then run `open-autonomy evolve`.');
}
