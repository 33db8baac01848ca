/** What the schema cannot say about a scenario. */
import { describeError, type Finding, isMapping, type KeyPath, quote, quoteList, suggest } from '@open-autonomy/core';
import type { Expectations } from './expect-schema.ts';
import { defaultUser, listUsers, type Scenario } from './scenario-schema.ts';
import { ACTION_NAMES, type Action, type Step } from './step-schema.ts';

const IMPERSONAL = new Set(['set_variable', 'protect', 'settings', 'fail_api']);

function invalid(path: KeyPath, message: string, hint?: string): Finding {
  return { rule: 'invalid-value', path, message, hint };
}

/** Every action of a step, with its place in the file. */
export function listActions(step: Step, path: KeyPath): [Action, KeyPath][] {
  return step.together?.map((action, index) => [action, [...path, 'together', index]]) ?? [[step, path]];
}

/** Every `expect` of a scenario, with its place in the file. */
export function listExpectations(scenario: Scenario): [Expectations, KeyPath][] {
  const inSteps = scenario.steps.map((step, index): [Expectations, KeyPath] => [
    step.expect ?? {},
    ['steps', index, 'expect'],
  ]);
  return [...inSteps, [scenario.expect ?? {}, ['expect']]];
}

function actionCountFindings(step: Step, path: KeyPath): Finding[] {
  const [first, second] = Object.keys(step).filter((key) => [...ACTION_NAMES, 'together'].includes(key));
  if (second !== undefined) {
    const message = `one step cannot both ${quote(first)} and ${quote(second)}`;
    return [{ ...invalid([...path, second], message, 'start each step with `- `'), at: 'key' }];
  }
  const idles = first === undefined && step.expect === undefined && (step.until ?? step.during) === undefined;
  return idles ? [invalid(path, 'this step does nothing', `give it one of ${quoteList(ACTION_NAMES)}`)] : [];
}

function personFindings(scenario: Scenario, action: Action, path: KeyPath): Finding[] {
  const users = Object.keys(listUsers(scenario));
  return ACTION_NAMES.flatMap((name) => {
    const details: unknown = action[name];
    if (!isMapping(details) || IMPERSONAL.has(name)) return [];
    const by = details.by === undefined ? defaultUser(scenario) : String(details.by);
    if (by === undefined)
      return [invalid([...path, name], 'nobody takes this step', 'add `by`, or an admin to `users`')];
    if (users.includes(by)) return [];
    return [invalid([...path, name, 'by'], `${quote(by)} is not among \`users\``, suggest(by, users))];
  });
}

function stepFindings(scenario: Scenario, step: Step, path: KeyPath): Finding[] {
  const stopsTwice = step.until !== undefined && step.during !== undefined;
  return [
    ...actionCountFindings(step, path),
    ...(step.together ?? []).flatMap((action, index) => actionCountFindings(action, [...path, 'together', index])),
    ...listActions(step, path).flatMap(([action, place]) => personFindings(scenario, action, place)),
    ...(stopsTwice ? [invalid([...path, 'during'], 'a step takes `until` or `during`, not both')] : []),
  ];
}

function patternFindings(value: unknown, path: KeyPath): Finding[] {
  if (path.at(-1) === 'matches' && typeof value === 'string') {
    try {
      new RegExp(value);
    } catch (error) {
      return [invalid(path, describeError(error), 'use `contains` for plain text')];
    }
  }
  if (Array.isArray(value)) return value.flatMap((inner, index) => patternFindings(inner, [...path, index]));
  return isMapping(value)
    ? Object.entries(value).flatMap(([key, inner]) => patternFindings(inner, [...path, key]))
    : [];
}

export function scenarioFindings(scenario: Scenario): Finding[] {
  const outputs = scenario.steps
    .flatMap((step, index) => listActions(step, ['steps', index]))
    .flatMap(([action, path]) =>
      (['cli', 'shell'] as const).map((name): [unknown, KeyPath] => [action[name]?.output, [...path, name, 'output']]),
    );
  return [
    ...scenario.steps.flatMap((step, index) => stepFindings(scenario, step, ['steps', index])),
    ...[...listExpectations(scenario), ...outputs].flatMap(([value, path]) => patternFindings(value, path)),
  ];
}
