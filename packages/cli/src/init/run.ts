import {
  applyInstall,
  listModelSecrets,
  POLICY_PATH,
  refuseConflicts,
  renderText,
  UserError,
} from '@open-autonomy/core';
import { ask } from '@open-autonomy/host-github';
import { compilationAsJson, describeCompilation, section } from '@open-autonomy/install/compile/describe';
import { describeIgnores } from '@open-autonomy/install/ignores/plan';
import { type Initialisation, type InitOptions, lacksChecks, planInit } from '@open-autonomy/install/init/plan';
import { NO_QUESTIONS } from '@open-autonomy/install/init/questions';
import { warnOfIgnored } from '../compile/run.ts';
import { print, show } from '../terminal/output.ts';
import { confirm } from '../terminal/questions.ts';
import { untilInterrupted } from '../terminal/signals.ts';
import { TERMINAL_QUESTIONS } from './ask.ts';

export interface InitFlags extends InitOptions {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
  verify?: boolean;
}

/** `prefix` is the folder's path within its git repository: empty at the root, and undefined outside any. */
function nextSteps({ plan }: Initialisation, dir: string, prefix: string | undefined): string[] {
  const steps = [
    dir !== '.' && `Go to ${dir}.`,
    prefix === undefined && 'Run `git init`: this folder is not a git repository yet.',
    prefix &&
      `This is ${prefix} inside a git repository, and an installation works only at the root. Run \`git init\` here, or \`open-autonomy init\` there.`,
    lacksChecks(plan) && 'Name your tests, since nothing checks a change yet: open-autonomy init --test "make test"',
    plan.source?.startsWith('./') && `After you edit the profile in ${plan.source}, run: open-autonomy upgrade --apply`,
    ...(plan.substrate === 'local'
      ? plan.nextSteps
      : [
          'Rehearse offline, with no account or key: open-autonomy simulate',
          'Commit these files, and push them to the default branch.',
          ...(listModelSecrets(plan).length > 0
            ? ['Store your key, set the repository up on GitHub, and check it: open-autonomy provision']
            : [
                'Set up the repository on GitHub: open-autonomy provision',
                'See what is still missing: open-autonomy doctor',
              ]),
        ]),
  ];
  return steps.filter((step): step is string => Boolean(step));
}

function describeChecks({ plan, toolchains }: Initialisation): string[] {
  const found = toolchains.map(({ name, evidence }) => `${name} (${evidence})`).join(' and ');
  const heading = `${found && `Found ${found}. `}Every change must pass these, which you can edit in ${POLICY_PATH}:`;
  const commands = [...plan.policy.ci.setup, ...plan.policy.ci.commands].map((command) =>
    command.replaceAll('\n', '\n    '),
  );
  const leftOut = section(
    'These jobs of your CI are not among them:',
    toolchains.flatMap((toolchain) => toolchain.leftOut ?? []),
  );
  return [...section(heading, commands, () => '$').slice(1), ...leftOut];
}

export async function runInit(dir: string, flags: InitFlags): Promise<void> {
  const mayAsk = process.stdin.isTTY && process.stdout.isTTY && !flags.yes && !flags.json;
  const planned = await planInit(dir, flags, mayAsk ? TERMINAL_QUESTIONS : NO_QUESTIONS);
  const written = !flags.dryRun;
  if (written) applyInstall(planned.changes, dir);
  else refuseConflicts(planned.changes);

  const place = await ask('git', ['rev-parse', '--is-inside-work-tree', '--show-prefix'], process.env, dir);
  const prefix = place === undefined ? undefined : (place.split('\n')[1] ?? '');
  const plan = { ...planned.plan, nextSteps: nextSteps(planned, dir, prefix) };
  const compilation = { plan, changes: planned.changes, written };
  if (!flags.json && plan.warnings.length > 0) console.error(`${renderText(plan.warnings)}\n`);
  if (written) warnOfIgnored(compilation, dir);

  const offers = mayAsk && written && plan.policy.ci.commands.length > 0;
  const describe = (): string =>
    [
      describeChecks(planned).join('\n'),
      describeIgnores(planned.ignores).slice(1).join('\n'),
      describeCompilation(compilation, dir),
    ]
      .filter(Boolean)
      .join('\n\n');
  if (!flags.json) print(describe());
  const verifies = flags.verify || (offers && (await confirm('\nRun the checks once now, on a copy?')));
  const verify = async (signal: AbortSignal): Promise<string | undefined> =>
    (await import('./verify.ts')).verifyChecks(dir, plan.policy, signal);
  const failure = verifies ? await untilInterrupted(verify) : undefined;
  const json = {
    ...compilationAsJson(compilation),
    detected: planned.toolchains.map(({ name, evidence }) => ({ name, evidence })),
    setup: plan.policy.ci.setup,
    commands: plan.policy.ci.commands,
    level: plan.policy.autonomy.level,
    ignores: planned.ignores,
    verified: verifies ? failure === undefined : null,
  };
  if (flags.json) show(flags, json, describe);
  if (failure === undefined) return;
  throw new UserError(
    `The checks fail before any agent has touched the code, so every proposal would fail:\n${failure}\nCorrect \`ci\` in ${POLICY_PATH}, and run \`open-autonomy init --verify\` again.`,
  );
}
