import {
  applyInstall,
  COMMANDS_JOB,
  hasCheckJobs,
  listCheckCommands,
  listCheckJobs,
  listModelSecrets,
  POLICY_PATH,
  printable,
  refuseConflicts,
  renderText,
  UserError,
} from '@open-autonomy/core';
import { gitIn } from '@open-autonomy/git';
import { ask } from '@open-autonomy/host-github';
import { describeCoverage } from '@open-autonomy/install/ci/coverage-file';
import { compilationAsJson, describeCompilation } from '@open-autonomy/install/compile/describe';
import { describeIgnores } from '@open-autonomy/install/ignores/plan';
import { type Initialisation, type InitOptions, lacksChecks, planInit } from '@open-autonomy/install/init/plan';
import { NO_QUESTIONS } from '@open-autonomy/install/init/questions';
import type { GateTrial } from '@open-autonomy/runtime';
import { describeForecast, forecastMonth } from '@open-autonomy/simulation/backtest/forecast';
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
          ...(plan.policy['gh-actions'].model_access !== 'proxy'
            ? [
                `${listModelSecrets(plan).length > 0 ? 'Store your key' : "Get your provider's trust rule"}, set the repository up on GitHub, and check it: open-autonomy provision`,
              ]
            : [
                'Set up the repository on GitHub: open-autonomy provision',
                'See what is still missing: open-autonomy doctor',
              ]),
        ]),
  ];
  return steps.filter((step): step is string => Boolean(step));
}

function describeChecks({ plan: { policy }, toolchains, accounts }: Initialisation): string[] {
  const found = toolchains.map(({ name, evidence }) => `${name} (${evidence})`).join(' and ');
  const hasUncovered = accounts.some(({ status }) => status === 'not covered');
  const instead = found && hasUncovered ? 'No job that is covered runs tests, so the manifests were read. ' : '';
  const typed = (command: string): string => `  $ ${command.replaceAll('\n', '\n    ')}`;
  const jobs = listCheckJobs(policy).flatMap(({ name, setup, commands, services, folder }) => [
    ...(name === COMMANDS_JOB
      ? []
      : [
          `  ${name}${folder === '.' ? '' : `, in ${folder}`}${services.map(({ image }) => `, with ${image}`).join('')}:`,
        ]),
    ...[...setup, ...commands].map(typed),
  ]);
  const watched = policy.merge.after_merge;
  const started =
    watched.length > 0
      ? `That is now ${watched.join(', ')}.`
      : 'None is listed yet: a workflow needs `workflow_dispatch` for that.';
  const watch = `A job that is not covered is watched whenever it runs on the default branch. An agent's merge starts only the workflows in \`merge.after_merge\`. ${started}`;
  return [
    ...(accounts.length > 0
      ? ['The jobs of your CI:', ...describeCoverage(accounts), ...(hasUncovered ? ['', watch] : []), '']
      : []),
    ...(jobs.length > 0
      ? [
          `${instead}${found && `Found ${found}. `}Every change must pass these, which you can edit in ${POLICY_PATH}:`,
          ...policy.ci.setup.map(typed),
          ...jobs,
        ]
      : []),
  ];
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

  const forecast = prefix === undefined ? undefined : await forecastMonth(gitIn(dir), plan, plan.substrate !== 'local');
  const offers = mayAsk && written && hasCheckJobs(plan.policy);
  const describe = (): string =>
    [
      describeChecks(planned).join('\n'),
      describeIgnores(planned.ignores).slice(1).join('\n'),
      forecast && describeForecast(forecast),
      describeCompilation(compilation, dir),
    ]
      .filter(Boolean)
      .join('\n\n');
  if (!flags.json) print(describe());
  const verifies =
    flags.verify || (offers && (await confirm('\nRun the checks now on a copy, and see that they can fail?')));
  const verify = async (signal: AbortSignal): Promise<GateTrial> =>
    (await import('./verify.ts')).verifyChecks(dir, plan.policy, signal);
  const trial = verifies ? await untilInterrupted(verify) : undefined;
  const json = {
    ...compilationAsJson(compilation),
    detected: planned.toolchains.map(({ name, evidence }) => ({ name, evidence })),
    setup: listCheckCommands(plan.policy, 'setup'),
    commands: listCheckCommands(plan.policy, 'commands'),
    jobs: plan.policy.ci.jobs,
    coverage: planned.accounts,
    level: plan.policy.autonomy.level,
    ignores: planned.ignores,
    forecast: forecast ?? null,
    verified: trial?.canFail ?? null,
  };
  if (flags.json) show(flags, json, describe);
  if (trial?.canFail) console.error(printable(trial.why));
  else if (trial)
    throw new UserError(
      `${trial.why}\nCorrect \`ci\` in ${POLICY_PATH}, and run \`open-autonomy init --verify\` again.`,
    );
}
