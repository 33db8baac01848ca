import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  CONTROL_WORKFLOW,
  describeInstallation,
  folderReader,
  type Installation,
  loadInstallation,
  MANIFEST_PATH,
  POLICY_PATH,
  printable,
  quoteList,
  UserError,
  WORKFLOWS_DIR,
} from '@open-autonomy/core';
import { probeSandbox } from '@open-autonomy/harness';
import {
  DEFAULT_PROFILE,
  helpfulMaintainer,
  momentLines,
  paint,
  playedChecks,
  type RunOptions,
  readScenario,
  renderPage,
  type ScenarioFile,
  type Span,
  sampleIssue,
  sampleProject,
  summaryLines,
} from '@open-autonomy/scenarios';
import { compile } from '../compile/compile.ts';
import { PACKAGE_ROOT } from '../package-files.ts';
import { localScheduler } from './on-simulator.ts';
import { simulate } from './simulate.ts';

const PIPED_COLUMNS = 160;
const INTERRUPTED = 130;

export interface SimulateFlags {
  scenario?: string;
  substrate?: 'gh-actions' | 'local';
  json?: boolean;
  report?: string;
  keep?: string;
  verbose?: boolean;
  model?: string;
  endpoint?: string;
  price?: { input: number; output: number };
  checkTraffic?: boolean;
  env?: Record<string, string>;
}

interface Plan extends Partial<RunOptions> {
  file: ScenarioFile;
  /** Where it happens, for the heading. */
  place: string;
  /** What would go otherwise on GitHub. */
  caveat?: string | undefined;
  isLocal?: boolean;
}

const isInstalled = (dir: string): boolean => existsSync(join(dir, MANIFEST_PATH));

/** The folder's installation, or the one that compiling would give it. */
async function installationIn(dir: string): Promise<Installation> {
  if (isInstalled(dir)) return loadInstallation(folderReader(dir));
  const { profile, policy, version } = (
    await compile({ profile: DEFAULT_PROFILE, target: 'gh-actions', dir, dryRun: true })
  ).plan;
  return describeInstallation(version, profile, policy);
}

function findCaveat(installation: Installation): string | undefined {
  const played = playedChecks(installation);
  if (played.length === 0) return undefined;
  return `Nothing here reports the required check ${quoteList(played)}, so the simulation played that part. If no outside service reports it, set \`ci.commands\` in ${POLICY_PATH}.`;
}

async function buildPlan(given: string | undefined, { scenario, substrate }: SimulateFlags): Promise<Plan> {
  // In a checkout of open-autonomy the command is a first try, and that installation would run the whole test suite.
  const isUsersOwn = isInstalled('.') && process.cwd() !== PACKAGE_ROOT;
  const dir = given ?? (scenario === undefined && isUsersOwn ? '.' : undefined);
  if (dir === undefined) {
    return scenario === undefined
      ? { file: sampleProject(), place: 'a sample repository' }
      : { file: readScenario(scenario), place: 'a fresh repository' };
  }
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    const hint = /\.ya?ml$/i.test(dir) ? ` To run a scenario, write --scenario ${dir}.` : '';
    throw new UserError(`There is no folder ${dir}.${hint}`);
  }
  const isLocal = isInstalled(dir) && !existsSync(join(dir, WORKFLOWS_DIR, CONTROL_WORKFLOW));
  if (isInstalled(dir) && substrate !== undefined && isLocal !== (substrate === 'local')) {
    throw new UserError(
      `${dir} is not compiled for ${substrate}. Compile it for that first, or leave out --substrate.`,
    );
  }
  const place = `a copy of ${resolve(dir)}`;
  if (scenario !== undefined) return { file: readScenario(scenario), place, dir, isLocal };
  const installation = await installationIn(dir);
  const nextStep = helpfulMaintainer(installation);
  return { file: sampleIssue(installation), place, dir, isLocal, nextStep, caveat: findCaveat(installation) };
}

function findOpenApiFile({ checkTraffic }: SimulateFlags): string | undefined {
  const file = process.env.GITHUB_OPENAPI_FILE;
  if (!checkTraffic) return undefined;
  if (file && existsSync(file)) return file;
  throw new UserError(
    '--check-traffic needs GITHUB_OPENAPI_FILE to name api.github.com.json, from the package @octokit/openapi.',
  );
}

/** Before the simulation, so that a path that cannot be written costs no run. */
function prepareReport(file: string): void {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${file} is a folder. Give --report a file, such as ${join(file, 'report.html')}.`);
  }
  mkdirSync(dirname(resolve(file)), { recursive: true });
}

export async function runSimulate(dir: string | undefined, flags: SimulateFlags): Promise<void> {
  const { file, place, caveat, isLocal, ...plan } = await buildPlan(dir, flags);
  const openApiFile = findOpenApiFile(flags);
  if (flags.report !== undefined) prepareReport(flags.report);

  const stream = flags.json ? process.stderr : process.stdout;
  const show = (lines: Span[][]): void => void stream.write(paint(lines, stream.isTTY && stream.hasColors()));
  const probe = await probeSandbox();
  if (probe.kind === 'missing' && flags.model) throw new UserError(probe.advice);
  const unconfined = probe.kind === 'missing' ? ' This machine has no sandbox, so the checks run without one.' : '';
  const standIns = `GitHub is simulated, and the model is ${flags.model ?? 'a script'}.${unconfined}`;
  let heading: Span[][] = [
    [
      [`Simulating ${file.scenario.id} in ${place}. `, 'plain'],
      [standIns, 'dim'],
    ],
    [],
  ];

  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const report = await simulate(file, {
    ...plan,
    substrate: isLocal || flags.substrate === 'local' ? localScheduler : undefined,
    openApiFile,
    keep: flags.keep,
    runnerEnv: flags.env,
    signal: interruption.signal,
    realModel: flags.model
      ? { name: flags.model, endpoint: flags.endpoint, price: flags.price, env: process.env }
      : undefined,
    onMoment(moment) {
      show([...heading, ...momentLines(moment, stream.columns || PIPED_COLUMNS)]);
      heading = [];
    },
    onLog: flags.verbose ? (job, line) => show([[[printable(`${job} | ${line}`), 'dim']]]) : undefined,
  })
    .catch((error: unknown) => (interruption.signal.aborted ? undefined : Promise.reject(error)))
    .finally(() => process.off('SIGINT', interrupt).off('SIGTERM', interrupt));
  process.exitCode = report ? Number(!report.passed) : INTERRUPTED;
  if (!report) return;

  // The sample is no file that the user could open.
  if (flags.scenario === undefined) for (const failure of report.failures) failure.position = undefined;
  show(summaryLines(report));
  if (caveat && report.pulls.length > 0) show([[[caveat, 'wait']]]);
  if (flags.json) console.log(JSON.stringify(report, null, 2));
  if (report.repository !== null) show([[[`The repository is kept at ${report.repository}`, 'plain']]]);
  if (flags.report !== undefined) {
    writeFileSync(flags.report, await renderPage(report));
    show([[[`The report is at ${resolve(flags.report)}`, 'plain']]]);
  } else if (!report.passed && !flags.verbose) {
    show([[["Add --report FILE or --verbose to see the jobs' logs.", 'dim']]]);
  }
}
