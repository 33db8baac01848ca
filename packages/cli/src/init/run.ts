import { applyInstall, listModelSecrets, POLICY_PATH, refuseConflicts, renderText } from '@open-autonomy/core';
import { compilationAsJson, describeCompilation, section } from '../compile/describe.ts';
import { warnOfIgnored } from '../compile/run.ts';
import { ask } from '../github/locate.ts';
import { show } from '../terminal/output.ts';
import { NO_QUESTIONS, TERMINAL_QUESTIONS } from './ask.ts';
import { type Initialisation, type InitOptions, lacksChecks, planInit } from './plan.ts';

export interface InitFlags extends InitOptions {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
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
  return section(heading, [...plan.policy.ci.setup, ...plan.policy.ci.commands], () => '$').slice(1);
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

  const json = {
    ...compilationAsJson(compilation),
    detected: planned.toolchains.map(({ name, evidence }) => ({ name, evidence })),
    setup: plan.policy.ci.setup,
    commands: plan.policy.ci.commands,
    level: plan.policy.autonomy.level,
  };
  show(flags, json, () =>
    [describeChecks(planned).join('\n'), describeCompilation(compilation, dir)].filter(Boolean).join('\n\n'),
  );
}
