import {
  CONSTITUTION_PATH,
  contentHash,
  GENERATED_PATH,
  isUnedited,
  loadInstallation,
  MANIFEST_PATH,
  POLICY_PATH,
  REVIEW_RUBRIC_PATH,
  readGeneratedList,
  STRATEGY_RUBRIC_PATH,
} from '@open-autonomy/core';
import {
  codeSpan,
  findPlanner,
  isReviewer,
  isStrategist,
  listSome,
  readRoadmap,
  readRubric,
} from '@open-autonomy/gates';
import { attempt, failed, passed, type SetupFinding, skipped } from './finding.ts';
import type { FileSubject } from './subject.ts';

const RECOMPILE = 'Run `open-autonomy upgrade --apply`, then commit and push.';

interface ControlFile {
  path: string;
  role: string;
  required?: boolean;
  parse?(path: string, content: Buffer): unknown;
}

function controlFiles({ installation: { profile } }: FileSubject, constitution: string): ControlFile[] {
  const { agents, documents } = profile;
  const files: (ControlFile | false)[] = [
    { path: MANIFEST_PATH, role: 'the agents and their capabilities', required: true },
    { path: POLICY_PATH, role: 'the limits that code enforces', required: true },
    ...agents
      .filter(({ kind }) => kind === 'agent')
      .map(({ name, behavior }) => ({ path: behavior.path, role: `the ${behavior.kind} of ${name}`, required: true })),
    (findPlanner(profile) || agents.some(isStrategist)) && {
      path: documents.roadmap,
      role: 'the roadmap',
      required: !!findPlanner(profile),
      parse: readRoadmap,
    },
    agents.some(isReviewer) && { path: REVIEW_RUBRIC_PATH, role: 'the rubric for changes', parse: readRubric },
    agents.some(isStrategist) && { path: STRATEGY_RUBRIC_PATH, role: 'the rubric for the roadmap', parse: readRubric },
    agents.some(({ behavior }) => behavior.kind === 'skill') && { path: constitution, role: 'the constitution' },
  ];
  return files.filter((file) => file !== false);
}

export async function checkControlFiles(subject: FileSubject): Promise<SetupFinding[]> {
  const check = async ({ path, role, required, parse }: ControlFile): Promise<SetupFinding> => {
    const content = await subject.read(path);
    const name = `${codeSpan(path)}, ${role},`;
    if (content === undefined) {
      return required
        ? failed('files', `${name} is missing.`, `Restore it from git's history. Or: ${RECOMPILE}`)
        : skipped('files', `${name} is absent, and agents do without it.`);
    }
    parse?.(path, content);
    return passed('files', `${codeSpan(path)}: ${role}.`);
  };
  const named = subject.installation.profile.documents.constitution;
  const constitution =
    (await subject.read(named)) || !(await subject.read(CONSTITUTION_PATH)) ? named : CONSTITUTION_PATH;
  return (
    await Promise.all(controlFiles(subject, constitution).map((file) => attempt('files', () => check(file))))
  ).flat();
}

/**
 * Checks that the workflows still match the policy. Another release would compile other bytes, so it skips the check.
 */
async function checkCompiled({ read, compiler }: FileSubject, hashes: Map<string, string>): Promise<SetupFinding> {
  const { version, profile, policy } = await loadInstallation(read);
  if (compiler.version && version !== compiler.version) {
    const message = `Could not check the workflows against the policy: release ${version} compiled them, and this is ${compiler.version}.`;
    return skipped('drift', message, 'Run `open-autonomy upgrade`.');
  }
  const stale = compiler
    .workflows(profile, policy)
    .filter(({ path, content }) => hashes.get(path) !== contentHash(content))
    .map(({ path }) => path);
  return stale.length > 0
    ? failed('drift', `The policy's \`gh-actions\` settings are not yet in ${listSome(stale)}.`, RECOMPILE)
    : passed('drift', `The generated files are as release ${version} wrote them, and agree with the policy.`);
}

export async function checkDrift(subject: FileSubject): Promise<SetupFinding> {
  const list = await subject.read(GENERATED_PATH);
  if (list === undefined) return failed('drift', `${codeSpan(GENERATED_PATH)} is missing.`, RECOMPILE);
  const { files, substrate } = readGeneratedList(list);
  if (substrate !== 'gh-actions') {
    const fix = 'Run `open-autonomy compile PROFILE gh-actions .`, then commit and push.';
    return failed('drift', 'This installation was compiled to run locally, and has no workflows.', fix);
  }
  const generated = files.filter((file) => file.ownership === 'generated');
  const [missing, edited]: [string[], string[]] = [[], []];
  for (const file of generated) {
    const { path } = file;
    const content = await subject.read(path);
    if (content === undefined) missing.push(path);
    else if (!isUnedited(file, content)) edited.push(path);
  }
  if (missing.length > 0) {
    const fix = `See that .gitignore does not hide them. ${RECOMPILE}`;
    return failed('drift', `Generated files are missing: ${listSome(missing)}.`, fix);
  }
  if (edited.length > 0) {
    const fix =
      'Revert the edit, or run `open-autonomy upgrade --apply --force`. Make the change in the policy instead.';
    return failed('drift', `Generated files were edited by hand: ${listSome(edited)}.`, fix);
  }
  return checkCompiled(subject, new Map(generated.map(({ path, sha256 }) => [path, sha256])));
}
