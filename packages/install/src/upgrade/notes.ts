import { isDeepStrictEqual } from 'node:util';
import { type Agent, type Installation, isMapping, type Profile } from '@open-autonomy/core';
import { codeSpan } from '@open-autonomy/gates';

type Rules = Pick<Installation, 'profile' | 'policy'>;

const spans = (names: readonly string[]): string => names.map(codeSpan).join(', ');
const show = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'unset'));

function listCapabilities({ capabilities }: Agent): string[] {
  return capabilities.map(({ name, scope }) => (scope ? `${name}@${scope}` : name));
}

function listStarts({ triggers }: Agent): string[] {
  return triggers.map((trigger) => {
    if (trigger.kind === 'dispatch') return 'dispatch';
    return trigger.kind === 'cron' ? `cron ${trigger.cron}` : trigger.event;
  });
}

/** A sentence on what a list gains and loses. */
function listNotes(subject: string, before: readonly string[], after: readonly string[]): string[] {
  const gained = after.filter((entry) => !before.includes(entry));
  const lost = before.filter((entry) => !after.includes(entry));
  const parts = [gained.length > 0 && `gains ${spans(gained)}`, lost.length > 0 && `loses ${spans(lost)}`];
  return parts.some(Boolean) ? [`${subject} ${parts.filter(Boolean).join(', and ')}.`] : [];
}

function valueNotes(subject: string, before: unknown, after: unknown): string[] {
  if (isDeepStrictEqual(before, after)) return [];
  return [`${subject} changes from ${codeSpan(show(before))} to ${codeSpan(show(after))}.`];
}

function agentNotes(before: Profile, after: Profile): string[] {
  const earlier = new Map(before.agents.map((agent) => [agent.name, agent]));
  const kept = new Set(after.agents.map(({ name }) => name));
  const removed = before.agents.filter(({ name }) => !kept.has(name));
  return [
    ...after.agents.flatMap((agent) => {
      const name = codeSpan(agent.name);
      const old = earlier.get(agent.name);
      if (!old) {
        const may = spans(listCapabilities(agent)) || 'no capability';
        return [`The agent ${name} is new. It holds ${may}, and starts on ${spans(listStarts(agent))}.`];
      }
      return [
        ...listNotes(`The agent ${name}`, listCapabilities(old), listCapabilities(agent)),
        ...listNotes(`The list of triggers of ${name}`, listStarts(old), listStarts(agent)),
        ...valueNotes(`The reviewer of ${name}`, old.review, agent.review),
      ];
    }),
    ...removed.map(({ name }) => `The agent ${codeSpan(name)} is removed. Let its runs end first.`),
  ];
}

function policyNotes(before: unknown, after: unknown, path: string[]): string[] {
  if (isMapping(before) && isMapping(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) => policyNotes(before[key], after[key], [...path, key]));
  }
  const subject = `The policy's ${codeSpan(path.join('.'))}`;
  return Array.isArray(before) && Array.isArray(after)
    ? listNotes(subject, before.map(show), after.map(show))
    : valueNotes(subject, before, after);
}

/** How the agents' authority changes. Keys that the repository's own policy sets do not change, so are not named. */
export function authorityNotes(before: Rules, after: Rules): string[] {
  return [
    ...valueNotes('The profile', before.profile.name, after.profile.name),
    ...agentNotes(before.profile, after.profile),
    ...valueNotes('The number of runs at once', before.profile.maxConcurrent, after.profile.maxConcurrent),
    ...policyNotes(before.policy, after.policy, []),
  ];
}
