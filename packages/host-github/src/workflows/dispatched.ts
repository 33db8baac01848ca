/** Whether a workflow in `ci.workflows` is fit to judge an agent's change. */

import type { Policy } from '@open-autonomy/core';
import { codeSpan, listSome } from '@open-autonomy/gates';
import { workflowExposure } from './exposure.ts';
import { type Mapping, mapping, parseWorkflow, strings } from './workflow-file.ts';

/** GitHub's own runners are thrown away after one job. Any other may keep what unreviewed code leaves on it. */
const HOSTED = /^(?:ubuntu|windows|macos)-(?:latest|slim|\d[\w.-]*|latest-(?:x?large))$/i;
const FROM_MATRIX = /\$\{\{\s*matrix\.([\w.-]+)\s*\}\}/;

/** Each label that a job may ask for. An expression that cannot be worked out stays as it is. */
function runnerLabels(job: Mapping): string[] {
  const matrix = mapping(mapping(job.strategy).matrix);
  return strings(job['runs-on']).flatMap((label) => {
    const [key = '', ...inner] = FROM_MATRIX.exec(label)?.[1]?.split('.') ?? [];
    const entries = [matrix[key], ...[matrix.include].flat().map((entry) => mapping(entry)[key])].flat();
    const values = strings(entries.map((entry) => inner.reduce((value, name) => mapping(value)[name], entry)));
    return key && values.length > 0 ? values.map((value) => label.replace(FROM_MATRIX, () => value)) : [label];
  });
}

function runnerFaults(job: Mapping, policy: Policy): string[] {
  if (job.uses) return ['calls another workflow, whose runners and conditions are not known'];
  // The maintainer already runs the agents themselves there.
  const chosen = [policy['gh-actions'].runs_on.work].flat();
  const others = runnerLabels(job).filter((label) => !HOSTED.test(label) && !chosen.includes(label));
  return others.length > 0 ? [`runs on ${listSome([...new Set(others)])}, which may be a self-hosted runner`] : [];
}

/** A condition of any other form shows when the workflow runs, as a skipped job. */
function needsOtherEvent(condition: unknown): boolean {
  const text = String(condition ?? '');
  const other = /github\.event_name\s*(?:==\s*'(?!workflow_dispatch')|!=\s*'workflow_dispatch')/;
  return !/!\s*\(/.test(text) && text.split('||').every((alternative) => other.test(alternative));
}

/** The names of the jobs that run only when another went wrong, so that a run which passes skips them. */
export function failureHandlers(yaml: string): string[] {
  const workflow = parseWorkflow(yaml);
  const jobs = typeof workflow === 'string' ? [] : Object.entries(mapping(workflow.jobs));
  const handles = (condition: string): boolean =>
    condition.split('||').every((alternative) => /(?<!!\s*)\b(?:failure|cancelled)\(\)/.test(alternative));
  return jobs.filter(([, job]) => handles(String(mapping(job).if))).map(([id, job]) => String(mapping(job).name ?? id));
}

function skipFaults(job: Mapping): string[] {
  const steps = [job.steps]
    .flat()
    .map(mapping)
    .filter((step) => step.run && needsOtherEvent(step.if));
  const when = 'when the workflow is dispatched, so a pass would prove nothing';
  if (needsOtherEvent(job.if)) return [`is skipped ${when}`];
  return steps.map((step) => `skips ${codeSpan(String(step.name ?? step.run))} ${when}`);
}

export function checkWorkflowFaults(yaml: string, policy: Policy): string[] {
  const workflow = parseWorkflow(yaml);
  const jobs = typeof workflow === 'string' ? [] : Object.entries(mapping(workflow.jobs));
  const faults = jobs.flatMap(([id, job]) =>
    [...runnerFaults(mapping(job), policy), ...skipFaults(mapping(job))].map((fault) => `The job \`${id}\` ${fault}.`),
  );
  return [...workflowExposure(yaml), ...faults];
}

/** What the names of a workflow's jobs look like, whatever its matrix fills in. */
export function jobNamePatterns(yaml: string): RegExp[] {
  const workflow = parseWorkflow(yaml);
  return Object.entries(typeof workflow === 'string' ? {} : mapping(workflow.jobs)).map(([id, job]) => {
    const parts = String(mapping(job).name ?? id).split(/\$\{\{.*?\}\}/);
    const row = mapping(mapping(job).strategy).matrix ? '(?: \\(.*\\))?' : '';
    return new RegExp(`^${parts.map((part) => part.replace(/\W/g, '\\$&')).join('.*')}${row}$`, 'i');
  });
}
