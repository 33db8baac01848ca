import {
  CONSTITUTION_PATH,
  INSTALL_DIR,
  type Installation,
  loadInstallation,
  MANIFEST_PATH,
  SKILLS_DIR,
  UserError,
  type Variables,
  WORKFLOWS_DIR,
} from '@open-autonomy/core';
import { COMMENT_WORDING, codeSpan, emptyIndex, findRepoPause, LABEL } from '@open-autonomy/gates';
import {
  findProvisionFile,
  hostReader,
  NO_PROVISION_FILE,
  NOT_ALLOWED,
  PROVISION_PATHS,
  type RepositoryInfo,
  repositoryVariables,
  sharedVariables,
  unless,
} from '@open-autonomy/host-github';
import { checkBuilders } from './builders.ts';
import {
  checkActions,
  checkChecks,
  checkEnvironment,
  checkIdentity,
  checkLabels,
  checkModelKeys,
  checkProviders,
  checkPullRequests,
  checkRegistries,
  checkSecrets,
  checkSettings,
  checkVariables,
} from './configuration.ts';
import { checkControlFiles, checkDrift } from './files.ts';
import { attempt, failed, type SetupFinding } from './finding.ts';
import { checkLog } from './log.ts';
import { checkOwnBranches, checkProtection } from './protection.ts';
import { checkProxy } from './proxy.ts';
import { checkRuntime } from './runtime.ts';
import type { PreflightOptions, Subject } from './subject.ts';
import { checkWorkflows } from './workflows.ts';

export interface PreflightReport {
  schema: 'open-autonomy.preflight.v1';
  /** `OWNER/REPO`, or the folder of a local installation. */
  repository: string;
  commit: string | null;
  /** The release that compiled the installation. */
  version: string | null;
  ready: boolean;
  /** Why no agent runs just now. A pause is no fault. */
  paused: string | null;
  findings: SetupFinding[];
}

/** The paths that are fetched together, since nearly every file that the checks read is among them. */
const USUAL_PATHS = [INSTALL_DIR, WORKFLOWS_DIR, SKILLS_DIR, CONSTITUTION_PATH, ...PROVISION_PATHS];

const CHECKS: Record<string, (subject: Subject) => Promise<SetupFinding | SetupFinding[]>> = {
  files: checkControlFiles,
  drift: checkDrift,
  runtime: checkRuntime,
  checks: checkChecks,
  variables: checkVariables,
  secrets: checkSecrets,
  'model key': checkModelKeys,
  model: checkProviders,
  identity: checkIdentity,
  registries: checkRegistries,
  environment: checkEnvironment,
  labels: checkLabels,
  settings: checkSettings,
  actions: checkActions,
  'pull-requests': checkPullRequests,
  protection: checkProtection,
  branches: checkOwnBranches,
  workflows: checkWorkflows,
  builders: checkBuilders,
  proxy: checkProxy,
  log: checkLog,
};

export function toReport(
  repository: string,
  findings: SetupFinding[],
  more: Partial<Pick<PreflightReport, 'commit' | 'version' | 'paused'>> = {},
): PreflightReport {
  const ready = findings.every(({ status }) => status !== 'fail');
  const { commit = null, version = null, paused = null } = more;
  return { schema: 'open-autonomy.preflight.v1', repository, commit, version, ready, paused, findings };
}

async function listVariables(options: PreflightOptions, info: RepositoryInfo): Promise<Variables | undefined> {
  if (options.jobVariables) return options.jobVariables;
  const lists = await unless(NOT_ALLOWED, Promise.all([sharedVariables(options, info), repositoryVariables(options)]));
  return lists && { ...lists[0], ...lists[1] };
}

async function findPause({ octokit, repo, installation }: Subject): Promise<string | null> {
  const carriers = await hostReader(octokit, repo).items({ state: 'all', label: LABEL.repoPaused });
  const numbers = carriers.map(({ number }) => number);
  return findRepoPause({ ...installation, index: emptyIndex(), wording: COMMENT_WORDING }, numbers) ?? null;
}

/** Checks whether agents can work in the repository, and changes nothing. */
export async function runPreflight(options: PreflightOptions): Promise<PreflightReport> {
  const { octokit, repo, repository } = options;
  const { data: info } = await octokit.rest.repos.get({ ...repo });
  const [tip, variables] = await Promise.all([repository.tip(info.default_branch), listVariables(options, info)]);
  const stopAt = (message: string, fix: string): PreflightReport =>
    toReport(info.full_name, [failed('installation', message, fix)], { commit: tip ?? null });

  const usual = tip ? await repository.readFiles(tip, USUAL_PATHS) : undefined;
  const read = async (path: string): Promise<Buffer | undefined> => {
    const isUsual = USUAL_PATHS.some((known) => `${path}/`.startsWith(`${known}/`));
    return (isUsual || !tip ? usual : await repository.readFiles(tip, [path]))?.get(path);
  };
  if (!tip || (await read(MANIFEST_PATH)) === undefined) {
    return stopAt(
      `GitHub has no installation on ${codeSpan(info.default_branch)}.`,
      'Commit what `open-autonomy init` or `compile` wrote, and push it to that branch.',
    );
  }
  let installation: Installation;
  try {
    installation = await loadInstallation(read, variables);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return stopAt(error.message, 'Correct that. The other checks depend on it.');
  }

  const subject: Subject = {
    ...options,
    info,
    tip,
    read,
    variables,
    installation,
    file: NO_PROVISION_FILE,
  };
  const fileFaults = await attempt('files', async () => {
    subject.file = await findProvisionFile(read);
    return [];
  });
  let paused: string | null = null;
  const findings = await Promise.all([
    ...Object.entries(CHECKS).map(([name, check]) => attempt(name, () => check(subject))),
    attempt('pause', async () => {
      paused = await findPause(subject);
      return [];
    }),
  ]);
  const about = { commit: tip, version: installation.version, paused };
  return toReport(info.full_name, [...fileFaults, ...findings.flat()], about);
}
