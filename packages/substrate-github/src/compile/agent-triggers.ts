import { type Agent, EVENTS, type ParamSource, widestFilters } from '@open-autonomy/core';
import { expression, type Input } from './workflow.ts';

type Filters = Record<string, string[]>;

const SOURCES: Record<ParamSource, string> = {
  'subject.ref': 'The issue or pull request',
  'subject.actor': 'Who asked',
  'subject.actorRole': 'The role of who asked',
  'subject.text': 'What was asked',
  'trigger.kind': 'What started the run',
};

function dispatchInputs({ triggers }: Agent): Record<string, Input> {
  const params = triggers
    .flatMap(({ params }) => Object.entries(params))
    .filter(([name]) => name.toLowerCase() !== 'issue_number');
  return {
    issue_number: { description: 'The issue or pull request to work on' },
    params: { description: 'Further parameters, as a JSON object' },
    ...Object.fromEntries(params.map(([name, source]) => [name, { description: SOURCES[source] }])),
  };
}

function eventFilters({ triggers }: Agent): Map<string, Filters> {
  const served = triggers.flatMap((trigger) =>
    trigger.kind === 'event' && EVENTS.get(trigger.event)?.route === 'workflow' ? [trigger] : [],
  );
  const filtersOf = (name: string): Filters =>
    widestFilters(served.filter(({ event }) => event === name).map(({ config }) => config));
  return new Map(served.map(({ event }) => [event, filtersOf(event)]));
}

/** Every agent can be dispatched, since that is how commands and other agents start it. */
export function agentTriggers(agent: Agent): Record<string, unknown> {
  const crons = new Set(agent.triggers.flatMap((trigger) => (trigger.kind === 'cron' ? [trigger.cron] : [])));
  const events = [...eventFilters(agent)].map(([event, filters]) => [
    event,
    Object.keys(filters).length > 0 ? filters : null,
  ]);
  return {
    ...(crons.size > 0 && { schedule: [...crons].map((cron) => ({ cron })) }),
    ...Object.fromEntries(events),
    workflow_dispatch: { inputs: dispatchInputs(agent) },
  };
}

/** `developer #7`, then any `params`. A run's inputs cannot be read back from GitHub in any other way. */
export function runName(agent: Agent): string {
  const item = eventFilters(agent).has('issues')
    ? 'inputs.issue_number || github.event.issue.number'
    : 'inputs.issue_number';
  const suffix = (value: string, format: string): string =>
    expression(`${value.includes(' ') ? `(${value})` : value} && format('${format}', ${value}) || ''`);
  return agent.name + suffix(item, ' #{0}') + suffix('inputs.params', ' {0}');
}
