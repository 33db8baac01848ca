import { join } from 'node:path';
import { type Diagnostic, type Finding, hasErrors, inReadingOrder } from '../diagnostics/diagnostic.ts';
import { DiagnosticError } from '../diagnostics/diagnostic-error.ts';
import { quote, quoteList } from '../diagnostics/suggest.ts';
import { valueAt } from '../input/data.ts';
import { MAX_DATA_BYTES } from '../input/data-file.ts';
import { folderReader } from '../input/read-folder.ts';
import { planManifest } from '../manifest.ts';
import { POLICY_PATH } from '../paths.ts';
import type { Policy } from '../policy/policy.ts';
import { type PolicyFile, readPolicyFile } from '../policy/policy-file.ts';
import { resolvePolicy } from '../policy/resolve.ts';
import type { LoadedProfile } from '../profile/loaded-profile.ts';
import type { Profile, Substrate } from '../profile/profile.ts';
import type { InstallFiles } from './diff.ts';
import { isNeeded } from './needed-files.ts';
import type { PlannedFile } from './planned-file.ts';
import { policySeed } from './policy-seed.ts';

/** What a substrate adds to the files that every installation has. */
export interface SubstrateOutput {
  files: PlannedFile[];
  /** A path that starts with `agents` points into `ir.yml`. Any other points into the policy. */
  findings: Finding[];
  enforced: string[];
  notEnforced: string[];
  nextSteps: string[];
}

export interface SubstrateCompiler {
  name: Substrate;
  compile(profile: Profile, policy: Policy): SubstrateOutput;
}

export interface PlanRequest {
  loaded: LoadedProfile;
  compiler: SubstrateCompiler;
  version: string;
  /** The repository. Its `policy.yml`, if it has one, takes the place of the profile's. */
  dir?: string | undefined;
  source?: string | undefined;
  /** A policy that is about to be written to the repository, and so takes the place of the one there. */
  policyText?: string | undefined;
}

export interface InstallPlan extends InstallFiles, Omit<SubstrateOutput, 'findings'> {
  profile: Profile;
  /** The policy without the repository's variables, which only a job can read. */
  policy: Policy;
  warnings: Diagnostic[];
}

function findPolicyFile({ loaded: { profile, seed }, dir, policyText }: PlanRequest): PolicyFile | undefined {
  const content = dir === undefined ? undefined : (policyText ?? folderReader(dir)(POLICY_PATH));
  if (dir === undefined || content === undefined) return seed;
  return readPolicyFile(
    join(dir, POLICY_PATH),
    content,
    profile.agents.map(({ name }) => name),
    profile.box,
  );
}

function targetFindings({ targets }: Profile, substrate: Substrate): Finding[] {
  if (targets.includes(substrate)) return [];
  const message = `the profile is for ${quoteList(targets)}, not ${quote(substrate)}`;
  return [
    {
      rule: 'target',
      message,
      hint: `add ${quote(substrate)} to \`targets\`, or compile it for ${quote(targets[0])}`,
      path: ['targets'],
    },
  ];
}

function cutShort({ agents }: Profile, { autonomy: { stale_run_minutes: limit } }: Policy): Finding[] {
  return agents
    .filter(({ kind, timeoutMinutes }) => kind === 'agent' && timeoutMinutes > limit)
    .map(({ name, timeoutMinutes }) => ({
      rule: 'policy',
      severity: 'warning',
      message: `${quote(name)} may take ${timeoutMinutes} minutes, but a run is cancelled as stale after ${limit}`,
      hint: 'raise `autonomy.stale_run_minutes`, or lower the timeout',
      path: ['agents', name, 'timeout'],
    }));
}

/** A local run acts on GitHub only when the profile asks for that. */
function chooseCodeHost({ profile, namesCodeHost }: LoadedProfile, substrate: Substrate): Profile['codeHost'] {
  if (substrate === 'gh-actions') return 'github';
  return namesCodeHost ? profile.codeHost : 'local-git';
}

/** Every file of an installation. Nothing but the profile and the repository's policy decides their bytes. */
export function planInstall(request: PlanRequest): InstallPlan {
  const { loaded, compiler, version, source } = request;
  const profile = { ...loaded.profile, codeHost: chooseCodeHost(loaded, compiler.name) };
  const policyFile = findPolicyFile(request);
  const faults = [...targetFindings(profile, compiler.name).map(loaded.locate), ...(policyFile?.diagnostics ?? [])];
  if (hasErrors(faults)) throw new DiagnosticError(faults);

  const policy = resolvePolicy(profile.box, policyFile?.layer ?? {});
  const { findings, ...output } = compiler.compile(profile, policy);
  const locate = (finding: Finding): Diagnostic => {
    if (finding.path[0] === 'agents') return loaded.locate(finding);
    if (policyFile && valueAt(policyFile.layer, finding.path) !== undefined) return policyFile.locate(finding);
    return loaded.locate({ ...finding, path: ['policy', 'box', ...finding.path] });
  };
  const located = [...findings, ...cutShort(profile, policy)].map(locate);
  const warnings = inReadingOrder([...loaded.warnings, ...faults, ...located]);
  if (hasErrors(warnings)) throw new DiagnosticError(warnings);

  const manifest = planManifest(profile, version);
  if (Buffer.byteLength(manifest.content) > MAX_DATA_BYTES) {
    const message = `written out in full, the profile passes the ${MAX_DATA_BYTES >> 20} MB that a job reads`;
    throw new DiagnosticError([loaded.locate({ rule: 'limit', message, path: [] })]);
  }

  const files: PlannedFile[] = [
    manifest,

    {
      path: POLICY_PATH,
      content: request.policyText ?? loaded.seed?.text ?? policySeed(resolvePolicy(profile.box)),
      ownership: 'seeded',
    },
    ...[...loaded.files, ...output.files].filter(
      ({ path }) => request.dir === undefined || isNeeded(path, request.dir),
    ),
  ];
  const carried =
    loaded.carried.length > 0 ? [`The profile's own data in policy.box: ${loaded.carried.join(', ')}.`] : [];
  return {
    ...output,
    version,
    substrate: compiler.name,
    source,
    profile,
    policy,
    warnings,
    files: files.sort((a, b) => (a.path < b.path ? -1 : 1)),
    notEnforced: [...output.notEnforced, ...carried],
  };
}
