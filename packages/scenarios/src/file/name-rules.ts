/** A misspelt name would make `count: 0` hold whatever happened, so each must name something that exists. */
import { type Finding, type KeyPath, quote, suggest } from '@open-autonomy/core';
import { listExpectations } from './scenario-rules.ts';
import type { Scenario } from './scenario-schema.ts';

/** A list that is left out is not checked. */
export interface KnownNames {
  agents?: string[] | undefined;
  workflows?: string[] | undefined;
  /** As `workflow/job`. */
  jobs?: string[] | undefined;
  /** Stages, and each `stage/decision`. */
  decisions?: string[] | undefined;
}

const NOUNS: Record<keyof KnownNames, string> = {
  agents: 'an agent of this profile',
  workflows: 'a workflow of this repository',
  jobs: 'a job of this repository',
  decisions: 'a kind of decision',
};

export function nameFindings(scenario: Scenario, known: KnownNames): Finding[] {
  const findings: Finding[] = [];
  const check = (kind: keyof KnownNames, name: string | undefined, path: KeyPath, at?: 'key'): void => {
    const choices = known[kind];
    if (name === undefined || choices === undefined || choices.includes(name)) return;
    const message = `${quote(name)} is not ${NOUNS[kind]}`;
    findings.push({ rule: 'invalid-value', path, at, message, hint: suggest(name, choices) });
  };

  for (const agent of Object.keys(scenario.model ?? {})) check('agents', agent, ['model', agent], 'key');
  for (const [index, step] of scenario.steps.entries()) {
    check('jobs', step.until, ['steps', index, 'until']);
    check('jobs', step.fail_api?.job, ['steps', index, 'fail_api', 'job']);
    check('agents', step.during, ['steps', index, 'during']);
  }
  for (const [expect, path] of listExpectations(scenario)) {
    for (const [index, kind] of (expect.decision_order ?? []).entries()) {
      check('decisions', kind, [...path, 'decision_order', index]);
    }
    const references = [
      ['runs', 'workflow', 'workflows'],
      ['artifacts', 'workflow', 'workflows'],
      ['jobs', 'job', 'jobs'],
      ['requests', 'job', 'jobs'],
      ['decisions', 'kind', 'decisions'],
      ['decisions', 'agent', 'agents'],
      ['model_runs', 'agent', 'agents'],
      ['budgets', 'agent', 'agents'],
    ] as const;
    for (const [list, key, kind] of references) {
      for (const [index, rule] of (expect[list] ?? []).entries()) {
        check(kind, Reflect.get(rule, key), [...path, list, index, key]);
      }
    }
  }
  return findings;
}
