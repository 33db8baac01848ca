/** Expectations about what ran, and what it decided and spent. */
import { isDeepStrictEqual } from 'node:util';
import { isMapping, valueAt } from '@open-autonomy/core';
import { type Decision, isKind, toKind } from '../decisions.ts';
import type { Expectations } from '../file/expect-schema.ts';
import { jobsOf, type State } from '../state.ts';
import type { Findings } from './findings.ts';
import { admits, countFaults, excerpt, textFaults } from './rules.ts';

const LINE_LENGTH = 120;

/** Keys and strings one a line, unescaped, so that `contains` finds text as it was written. */
function flatText(value: unknown, key = ''): string {
  if (Array.isArray(value)) return value.map((inner) => flatText(inner, key)).join('\n');
  if (!isMapping(value)) return `${key}: ${value}`;
  return Object.entries(value)
    .map(([name, inner]) => flatText(inner, key ? `${key}.${name}` : name))
    .join('\n');
}

function about(item: number | null): string {
  return item === null ? '' : ` #${item}`;
}

function orderFaults(kinds: string[], decisions: Decision[]): string[] {
  let position = 0;
  for (const [index, kind] of kinds.entries()) {
    const found = decisions.findIndex((record, at) => at >= position && isKind(record, kind));
    if (found < 0) {
      const place = index > 0 ? ` after ${kinds[index - 1]}` : '';
      return [`expected ${kind}${place}; the log has ${decisions.map(toKind).join(', ') || 'no records'}`];
    }
    position = found + 1;
  }
  return [];
}

function checkDecisions(findings: Findings, expect: Expectations, { decisions }: State): void {
  findings.at('decision_order').add(orderFaults(expect.decision_order ?? [], decisions));
  findings.at('decisions').select(expect.decisions, {
    entries: decisions,
    fits: (rule, record) =>
      (rule.kind === undefined || isKind(record, rule.kind)) &&
      admits(rule.issue, record.issue) &&
      admits<unknown>(rule.pr, record.pr) &&
      admits<unknown>(rule.head, record.subject.head_sha) &&
      admits<unknown>(rule.agent, record.agent) &&
      admits(rule.actor, record.actor) &&
      Object.entries(rule.fields ?? {}).every(([path, value]) =>
        isDeepStrictEqual(valueAt(record, path.split('.')), value),
      ),
    text: (record) => flatText(record),
    describe: (record) => `${toKind(record)}${about(record.issue)} ${excerpt(record.reason, LINE_LENGTH)}`,
  });
}

function checkRuns(findings: Findings, expect: Expectations, state: State): void {
  findings.at('runs').select(expect.runs, {
    entries: state.runs,
    fits: (rule, run) =>
      admits(rule.workflow, run.workflow) &&
      admits(rule.event, run.event) &&
      admits<string>(rule.conclusion, run.conclusion ?? 'pending'),
    text: () => '',
    describe: (run) => `${run.workflow} on ${run.event}: ${run.conclusion ?? 'pending'}`,
  });
  findings.at('jobs').select(expect.jobs, {
    entries: jobsOf(state),
    fits: (rule, { name, job }) =>
      admits(rule.job, name) && admits<string>(rule.conclusion, job.conclusion ?? 'pending'),
    text: ({ job }) => job.log,
    describe: ({ name, job }) => `${name}: ${job.conclusion ?? 'pending'}`,
  });
  findings.at('requests').select(expect.requests, {
    entries: state.requests,
    fits: (rule, { job, method, status }) =>
      admits(rule.job, job) && admits(rule.method?.toUpperCase(), method) && admits(rule.status, status),
    text: ({ path }) => path,
    describe: ({ job, method, path, status }) => `${job ?? 'a person'}: ${method} ${path} ${status}`,
  });
  findings.at('artifacts').select(expect.artifacts, {
    entries: state.artifactFiles,
    fits: (rule, { workflow, file }) =>
      admits(rule.workflow, workflow) && `/${file}`.endsWith(rule.file ? `/${rule.file}` : ''),
    text: ({ text }) => text,
    describe: ({ workflow, file }) => `${workflow}: ${file}`,
  });
}

function checkModel(findings: Findings, expect: Expectations, state: State): void {
  findings.at('model_runs').select(expect.model_runs, {
    entries: state.modelRuns,
    fits: (rule, run) =>
      admits(rule.agent, run.agent) &&
      admits(rule.item, run.item) &&
      countFaults(rule.requests, run.requests).length === 0 &&
      textFaults(rule.tool_output, run.toolOutputs.join('\n')).length === 0,
    text: ({ prompt }) => prompt,
    describe: ({ agent, item, requests, toolOutputs }) =>
      `${agent}${about(item)}, ${requests} requests, tool output ${excerpt(toolOutputs.join('\n'))}`,
  });
  findings.at('budgets').select(expect.budgets, {
    entries: state.budgets,
    fits: (rule, budget) =>
      admits(rule.agent, budget.agent) &&
      admits<unknown>(rule.item, budget.item) &&
      admits(rule.open, budget.open) &&
      countFaults(rule.usd_cents, budget.usdCents).length === 0,
    text: () => '',
    describe: ({ agent, item, open, usdCents }) =>
      `${agent}${about(item)}, ${open ? 'open' : 'closed'}, ${usdCents} cents`,
  });
}

export function checkActivity(findings: Findings, expect: Expectations, state: State): void {
  checkRuns(findings, expect, state);
  checkDecisions(findings, expect, state);
  checkModel(findings, expect, state);
}
