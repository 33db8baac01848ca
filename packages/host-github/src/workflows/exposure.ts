import { type Mapping, mapping, parseWorkflow, strings } from './workflow-file.ts';

export const DEFAULT_PERMISSIONS_FAULT =
  "sets no `permissions`, so its token has the repository's default, which may include write scopes";

/** `secrets.GITHUB_TOKEN` is the job's own token, which `permissions` already covers. */
function secretsIn(value: unknown): string[] {
  const names = strings(value)
    .flatMap((text) => text.split('${{').slice(1))
    // A string literal may hold `}}`, so one expression is taken to reach to the last `}}` before the next.
    .map((rest) => rest.slice(0, Math.max(0, rest.lastIndexOf('}}'))))
    .flatMap((expression) => [...expression.matchAll(/(?<![\w.'-])secrets(?![\w-])(?:\.([\w-]+)|\['([\w-]+)'\])?/gi)])
    .map(([, dotted, indexed]) => dotted ?? indexed);
  const shown = names.filter((name) => name?.toUpperCase() !== 'GITHUB_TOKEN');
  return [...new Set(shown.map((name) => (name ? `the secret ${name}` : 'any of the secrets')))];
}

function permissionFaults(permissions: unknown): string[] {
  if (permissions === undefined || permissions === null) return [DEFAULT_PERMISSIONS_FAULT];
  if (typeof permissions === 'string') return permissions === 'read-all' ? [] : [`has \`permissions: ${permissions}\``];
  return Object.entries(mapping(permissions))
    .filter(([, level]) => level !== 'read' && level !== 'none')
    .map(([scope, level]) =>
      scope === 'id-token' ? 'can request an OIDC token' : `has \`${scope}: ${String(level)}\``,
    );
}

function jobFaults(workflow: Mapping, job: Mapping): string[] {
  return [
    ...permissionFaults(job.permissions ?? workflow.permissions),
    ...secretsIn([workflow.env, job]).map((secret) => `reads ${secret}`),
    ...(job.secrets === 'inherit' ? ['passes on every secret with `secrets: inherit`'] : []),
  ];
}

/**
 * The ways in which a workflow, run on an agent's branch, would hand secrets, OIDC or write scopes to unreviewed
 * code. Every job counts whatever its `if:`, since jobs share artifacts. A file that cannot be read is unsafe.
 */
export function workflowExposure(yaml: string): string[] {
  const workflow = parseWorkflow(yaml);
  if (typeof workflow === 'string') return [workflow];
  return Object.entries(mapping(workflow.jobs)).flatMap(([id, job]) =>
    jobFaults(workflow, mapping(job)).map((fault) => `The job \`${id}\` ${fault}.`),
  );
}
