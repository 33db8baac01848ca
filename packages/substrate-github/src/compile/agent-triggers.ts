import { type Agent, EVENTS, type ParamSource } from '@open-autonomy/core';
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

/** A workflow has one entry for an event, so it gets filters that pass whatever any of the triggers would. */
function widest(a: Filters, b: Filters): Filters {
  const shared = Object.entries(a).flatMap(([key, ours]): [string, string[]][] => {
    const theirs = b[key];
    // An exception in one list would also hold for the other.
    if (!theirs || [...ours, ...theirs].some((pattern) => pattern.startsWith('!'))) return [];
    return [
      [
        key,
        key.endsWith('-ignore') ? ours.filter((item) => theirs.includes(item)) : [...new Set([...ours, ...theirs])],
      ],
    ];
  });
  return Object.fromEntries(shared.filter(([, values]) => values.length > 0));
}

function eventFilters({ triggers }: Agent): Map<string, Filters> {
  const events = new Map<string, Filters>();
  for (const trigger of triggers) {
    if (trigger.kind !== 'event' || EVENTS.get(trigger.event)?.route !== 'workflow') continue;
    // GitHub has no filter for labels, so `admit` applies that one.
    const { labels: _, ...filters } = trigger.config as Filters;
    const earlier = events.get(trigger.event);
    events.set(trigger.event, earlier ? widest(earlier, filters) : filters);
  }
  return events;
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
