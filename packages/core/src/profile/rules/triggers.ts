import type { Finding, KeyPath } from '../../diagnostics/diagnostic.ts';
import { quote, quoteList, suggest } from '../../diagnostics/suggest.ts';
import type { Draft } from '../../input/data.ts';
import { cronFault } from '../cron.ts';
import { type DraftProfile, listTriggers } from '../draft.ts';
import { EVENTS, listConfigKeys, NEWLY_OPEN, servedTypes } from '../events.ts';
import type { WrittenTrigger } from '../schema.ts';
import { filterPattern } from '../trigger-match.ts';

const SPELLED_OTHERWISE = new Map([
  ['schedule', 'write `cron: "17 6 * * *"`'],
  ['workflow_dispatch', 'write `dispatch: true`'],
]);

type Fault = Pick<Finding, 'message' | 'hint'>;

function typeFault(event: string, type: string, all: string[]): Fault | undefined {
  if (event === 'repository_dispatch') return undefined;
  const known = EVENTS.get(event)?.types ?? [];
  if (!known.includes(type))
    return { message: `the event ${quote(event)} has no type ${quote(type)}`, hint: suggest(type, known) };
  const served = servedTypes(event, all);
  if (!served || served.includes(type)) return undefined;
  const hint = NEWLY_OPEN.includes(type) ? 'list `opened` too' : `use ${quoteList(served)}`;
  return { message: `no agent can be started on the type ${quote(type)} of ${quote(event)} alone`, hint };
}

function patternFault(pattern: string): Fault | undefined {
  try {
    filterPattern(pattern);
    return undefined;
  } catch {
    return {
      message: `${quote(pattern)} is not a pattern that GitHub reads`,
      hint: 'put a `\\` before a literal `[`, `?` or `+`',
    };
  }
}

function eventFindings(event: string, config: Draft<WrittenTrigger>['config'], path: KeyPath): Finding[] {
  const kind = EVENTS.get(event);
  if (!kind) {
    const hint = SPELLED_OTHERWISE.get(event) ?? suggest(event, [...EVENTS.keys()]);
    return [{ rule: 'event', message: `unknown event ${quote(event)}`, hint, path: [...path, 'event'] }];
  }
  const keys = listConfigKeys(event);
  return Object.entries(config ?? {}).flatMap(([key, values]): Finding[] => {
    const keyPath = [...path, 'config', key];
    if (!keys.includes(key)) {
      const hint = suggest(key, keys) ?? 'it takes no `config`';
      return [
        {
          rule: 'event',
          message: `the event ${quote(event)} has no filter ${quote(key)}`,
          hint,
          path: keyPath,
          at: 'key',
        },
      ];
    }
    if (config?.[`${key}-ignore`]) {
      const message = `GitHub refuses ${quote(key)} together with ${quote(`${key}-ignore`)}`;
      return [
        {
          rule: 'event',
          message,
          hint: `list the exceptions in ${quote(key)}, each after a \`!\``,
          path: keyPath,
          at: 'key',
        },
      ];
    }
    const listed = typeof values === 'string' ? [values] : (values ?? []);
    return listed.flatMap((value, index): Finding[] => {
      const fault =
        key === 'types' ? typeFault(event, value, listed) : key === 'labels' ? undefined : patternFault(value);
      return fault
        ? [{ rule: 'event', ...fault, path: typeof values === 'string' ? keyPath : [...keyPath, index] }]
        : [];
    });
  });
}

export function triggers({ written, agents, isFaulty }: DraftProfile): Finding[] {
  const runsOnGitHub = (written.targets ?? []).some((target) => target !== 'local');
  return agents.flatMap(listTriggers).flatMap(({ trigger, path }) => {
    const findings: Finding[] = [];
    const kinds = ['cron', 'dispatch', 'event'].filter((kind) => kind in trigger);
    if (kinds.length > 1) {
      findings.push({
        rule: 'trigger',
        message: `one trigger has ${quoteList(kinds)}`,
        hint: 'start each with its own `- `',
        path,
      });
    } else if (kinds.length === 0 && !isFaulty(path)) {
      findings.push({
        rule: 'trigger',
        message: 'a trigger needs `cron`, `dispatch` or `event`',
        hint: '`params` and `config` go inside their trigger, with no `- `',
        path,
      });
    } else if (trigger.config && kinds.length === 1 && trigger.event === undefined) {
      findings.push({
        rule: 'trigger',
        message: 'only an `event` trigger has a `config`',
        path: [...path, 'config'],
        at: 'key',
      });
    }
    const fault = trigger.cron === undefined ? undefined : cronFault(trigger.cron, runsOnGitHub);
    if (fault) findings.push({ rule: 'cron', ...fault, path: [...path, 'cron'] });
    return trigger.event === undefined
      ? findings
      : [...findings, ...eventFindings(trigger.event, trigger.config, path)];
  });
}
