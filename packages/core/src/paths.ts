/** Where an installation keeps its files, relative to the repository's root. */
export const INSTALL_DIR = '.open-autonomy';
export const MANIFEST_PATH = '.open-autonomy/autonomy.yml';
export const POLICY_PATH = '.open-autonomy/policy.yml';
export const GENERATED_PATH = '.open-autonomy/generated.json';
export const RUNTIME_DIR = '.open-autonomy/runtime';
export const DEPENDENCIES_PATH = '.open-autonomy/runtime/DEPENDENCIES.txt';
export const ATTRIBUTES_PATH = '.open-autonomy/.gitattributes';
export const ROADMAP_PATH = '.open-autonomy/roadmap.yml';
export const REVIEW_RUBRIC_PATH = '.open-autonomy/review-rubric.yml';
export const STRATEGY_RUBRIC_PATH = '.open-autonomy/strategy-rubric.yml';
export const CONSTITUTION_PATH = 'docs/CONSTITUTION.md';
/** Where a profile puts the constitution to keep it out of the repository's published docs. */
export const OUR_CONSTITUTION_PATH = '.open-autonomy/constitution.md';
export const STANDARDS_DIR = 'docs/standards';
export const SKILLS_DIR = '.codex/skills';
export const WORKFLOWS_DIR = '.github/workflows';

/** File names in `WORKFLOWS_DIR`, which is also how GitHub's API names a workflow. */
export const CONTROL_WORKFLOW = 'autonomy-control.yml';
export const CHECKS_WORKFLOW = 'autonomy-checks.yml';
export const PREFLIGHT_WORKFLOW = 'autonomy-preflight.yml';

export const SWEEP_WORKFLOW = 'autonomy-sweep.yml';
export const RELAY_WORKFLOW = 'autonomy-relay.yml';
/** The workflows that belong to no agent. */
export const SHARED_WORKFLOWS = [CONTROL_WORKFLOW, CHECKS_WORKFLOW, PREFLIGHT_WORKFLOW, SWEEP_WORKFLOW, RELAY_WORKFLOW];

export function nameWorkflow(agent: string): string {
  return `${agent}.yml`;
}

/** Why `path` cannot name a file inside a folder on every system, if it cannot. */
export function pathFault(path: string): string | undefined {
  if (path.includes('\\')) return 'has a backslash, and folders are separated by `/`';
  if (/^(\/|~\/|[a-z]:)/i.test(path)) return 'is absolute';
  if (/\p{Cc}/u.test(path)) return 'has a control character';
  const parts = path.split('/');
  if (parts.includes('..')) return 'leaves its folder through `..`';
  if (parts.some((part) => /^(\.git[. ]*|git~1)$/i.test(part))) return "is inside git's own folder";
  if (parts.some((part) => part === '' || part === '.')) return 'has an empty part';
  return undefined;
}

export const LOG_BRANCH = 'agent-sessions';

/** The `issue_number` that has the checks' workflow test whether the checks can fail. */
export const GATE_TRIAL = 'gate';
