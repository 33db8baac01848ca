/** What each mode of the command does. */
import { basename } from 'node:path';
import { type Substrate, suggest, UserError } from '@open-autonomy/core';
import { dollars } from '@open-autonomy/gates';
import { withGitHub } from '@open-autonomy/host-github';
import { judgeFrom } from './graders/judge.ts';
import { observe } from './graders/observe.ts';
import { score } from './graders/score.ts';
import { launch, listModels, readMark, teardown } from './lifecycle.ts';
import { MUTANTS } from './mutation/mutants.ts';
import { mutate } from './mutation/mutate.ts';
import { measureCell } from './offline.ts';
import { print, publish } from './output/publish.ts';
import { type Cell, toCell } from './result.ts';
import { liveProxy, newRepositoryName } from './targets/live.ts';
import { readWorkload, type Workload, workloadNames } from './workload.ts';

export interface Flags {
  workload: string[];
  profile: string[];
  substrate: Substrate;
  scenario: string[];
  quick?: boolean;
  repeat: number;
  model?: string;
  judge?: string;
  /** In cents. */
  budget: number;
  funder?: string;
  repo?: string;
  out: string;
  json?: boolean;
}

const DEFAULT_WORKLOAD = 'self-driving-conformance';
const DEFAULT_PROFILE = 'self-driving';

/** Pairs each workload with each profile. A profile in a folder is the user's own, and is taken to fit any workload. */
function listCells(flags: Flags): { workload: Workload; profile: string }[] {
  const names = flags.workload.flatMap((name) => (name === 'all' ? workloadNames() : [name]));
  return (names.length > 0 ? names : [DEFAULT_WORKLOAD]).map(readWorkload).flatMap((workload) =>
    (flags.profile.length > 0 ? flags.profile : [DEFAULT_PROFILE]).map((profile) => {
      if (profile !== basename(profile) || (workload.appliesTo?.includes(profile) ?? true))
        return { workload, profile };
      throw new UserError(
        `${workload.name} applies to ${workload.appliesTo?.join(', ')}, not to ${profile}. Give a profile of your own as a path, such as ./${profile}.`,
      );
    }),
  );
}

export async function runOffline(flags: Flags): Promise<void> {
  const { substrate, repeat, budget: usdCents, scenario: only, model, quick } = flags;
  const judge = flags.judge === undefined ? undefined : judgeFrom(flags.judge, process.env);
  const realModel = model === undefined ? undefined : { name: model, env: process.env };
  const cells: Cell[] = [];
  for (const cell of listCells(flags))
    cells.push(await measureCell({ ...cell, substrate, repeat, usdCents, only, realModel, judge, quick }));
  publish(cells, flags.out, flags.json);
}

export async function runLive(flags: Flags): Promise<void> {
  const [cell, another] = listCells(flags);
  if (!cell || another) throw new UserError('--live starts one cell. Name one workload and one profile.');
  const proxy = liveProxy(process.env);
  const variables = Object.fromEntries(
    Object.entries({ PUBLIC_AGENT_MODEL: flags.model, PUBLIC_AGENT_HARNESS: process.env.PUBLIC_AGENT_HARNESS }).filter(
      ([, value]) => value,
    ),
  ) as Record<string, string>;
  await withGitHub({ repo: flags.repo ?? (await newRepositoryName(cell.workload.name)) }, async (github, scratch) => {
    await launch({ github, proxy }, { ...cell, usdCents: flags.budget, funder: flags.funder, variables }, scratch);
    const { fullName: repository, serverUrl } = github;
    const text = [
      `${serverUrl}/${repository} is seeded, and has ${dollars(flags.budget)}. Its schedules drive it from here.`,
      `In ${cell.workload.timeBudgetMinutes ?? 120} minutes:  bun bin/bench.ts --score --repo ${repository}`,
      `Afterwards:  bun bin/bench.ts --teardown --repo ${repository}`,
    ];
    print(
      flags.json,
      {
        repository,
        target: `${serverUrl}/${repository}`,
        workload: cell.workload.name,
        profile: cell.profile,
        usd_cents: flags.budget,
      },
      text.join('\n'),
    );
  });
}

export function runScore(flags: Flags): Promise<void> {
  const began = performance.now();
  const judge = flags.judge === undefined ? undefined : judgeFrom(flags.judge, process.env);
  return withGitHub({ repo: flags.repo }, async (github, scratch) => {
    const name = flags.workload[0] ?? (await readMark(github))?.workload;
    if (name === undefined)
      throw new UserError(`The bench did not create ${github.fullName}. Say with --workload what to grade it by.`);
    const workload = readWorkload(name);
    const observation = await observe(github, scratch);
    const { installation } = observation;
    const identity = {
      workload: workload.name,
      profile: installation.profile.name,
      substrate: 'gh-actions',
      target: `${github.serverUrl}/${github.fullName}`,
    };
    // Name the proxy beside the models, because the repository cannot see what answers behind it.
    const model = `${listModels(installation).join(', ')}, as served by ${installation.proxy.url}`;
    publish(
      [toCell({ ...identity, model }, [await score(workload, observation, judge, scratch, began)])],
      flags.out,
      flags.json,
    );
  });
}

export function runTeardown(flags: Flags): Promise<void> {
  const proxy = liveProxy(process.env);
  return withGitHub({ repo: flags.repo }, async (github) => {
    const left = await teardown({ github, proxy });
    print(
      flags.json,
      { repository: github.fullName, deleted: true, refunded_usd_cents: left },
      `Refunded ${dollars(left)}, and deleted ${github.fullName}.`,
    );
  });
}

export async function runMutation(flags: Flags, gate: string | true): Promise<void> {
  const mutants = MUTANTS.filter((mutant) => gate === true || mutant.gate === gate);
  if (mutants.length === 0)
    throw new UserError(
      `There is no gate \`${gate}\`: ${suggest(
        String(gate),
        MUTANTS.map((mutant) => mutant.gate),
      )}`,
    );
  const mutations = await mutate(mutants);
  const caught = mutations.filter((mutation) => mutation.caught).length;
  const passed = caught === mutations.length;
  print(
    flags.json,
    { passed, target: 'simulator', model: 'scripted', mutations },
    `${caught} of ${mutations.length} missing gates were caught, on the simulator with a scripted model.`,
  );
  if (!passed) process.exitCode = 1;
}
