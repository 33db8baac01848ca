import { messageOf } from '@open-autonomy/core';
import { parse } from 'yaml';

type Mapping = Record<string, unknown>;

const MAX_CHARACTERS = 1_000_000;

/** On these events GitHub takes the workflow and the code from the branch or the pull request. */
const BRANCH_EVENTS = ['pull_request', 'pull_request_review', 'pull_request_review_comment'];

export const DEFAULT_PERMISSIONS_FAULT =
  "sets no `permissions`, so its token has the repository's default, which may include write scopes";

function mapping(value: unknown): Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Mapping) : {};
}

function strings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(strings) : [];
}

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

function parseWorkflow(yaml: string): Mapping | string {
  if (yaml.length > MAX_CHARACTERS) return 'The file is larger than GitHub accepts.';
  try {
    const workflow = mapping(parse(yaml, { logLevel: 'error', merge: true }));
    // Refuses an anchor that contains itself, which no walk would finish.
    JSON.stringify(workflow);
    return Object.keys(mapping(workflow.jobs)).length > 0
      ? workflow
      : 'The file has no `jobs`, so it is not a workflow.';
  } catch (error) {
    return `The file cannot be read as YAML: ${messageOf(error).split('\n')[0]}`;
  }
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

/** The events that start a workflow. None if the file cannot be read. */
export function workflowEvents(yaml: string): string[] {
  const workflow = parseWorkflow(yaml);
  if (typeof workflow === 'string') return [];
  return typeof workflow.on === 'string' || Array.isArray(workflow.on)
    ? strings(workflow.on)
    : Object.keys(mapping(workflow.on));
}

/** Whether a person's approval of a held run, or their review, starts this workflow on an agent's code. */
export function runsOnProposals(yaml: string): boolean {
  return workflowEvents(yaml).some((event) => BRANCH_EVENTS.includes(event));
}
