import type { Finding } from '../../diagnostics/diagnostic.ts';
import { quote } from '../../diagnostics/suggest.ts';
import { type DraftProfile, listTriggers } from '../draft.ts';

/** GitHub allows 25 dispatch inputs, and two are ours. */
const MAX_PARAMS = 23;

/** A parameter can hold a stranger's text, so it must not be a variable that steers a program. */
const STEERS_PROGRAMS =
  /^(PATH|HOME|SHELL|SHELLOPTS|ENV|BASH_ENV|IFS|PS4|CI|TMPDIR|PYTHON\w*|(HTTPS?|ALL|NO)_PROXY|(GITHUB|GH|GIT|RUNNER|ACTIONS|INPUT|NODE|NPM|LD|DYLD|ANTHROPIC|CLAUDE|OPENAI|CODEX)_\w*)$/i;

function paramFault(name: string, source: unknown): Pick<Finding, 'message' | 'hint'> | undefined {
  if (!/^[A-Za-z]\w{0,63}$/.test(name)) {
    return {
      message: `${quote(name)} cannot name a parameter`,
      hint: 'start with a letter, and use at most 64 letters, digits and `_`',
    };
  }
  if (STEERS_PROGRAMS.test(name)) {
    return {
      message: `${quote(name)} is an environment variable that programs obey`,
      hint: `choose another name, such as ${quote(`SUBJECT_${name}`)}`,
    };
  }
  const isOurs = /^params$/i.test(name) || (/^issue_number$/i.test(name) && source !== 'subject.ref');
  return isOurs
    ? { message: `every workflow already has an input ${quote(name.toLowerCase())}`, hint: 'choose another name' }
    : undefined;
}

export function params({ agents }: DraftProfile): Finding[] {
  return agents.flatMap((agent) => {
    const seen = new Map<string, string>();
    return listTriggers(agent).flatMap(({ trigger, path }) =>
      Object.entries(trigger.params ?? {}).flatMap(([name, source]): Finding[] => {
        const place = { rule: 'param', path: [...path, 'params', name], at: 'key' } as const;
        const twin = seen.get(name.toLowerCase());
        seen.set(name.toLowerCase(), twin ?? name);
        if (twin !== undefined && twin !== name) {
          return [
            {
              ...place,
              message: `${quote(name)} differs from ${quote(twin)} only by letter case`,
              hint: 'GitHub reads them as one input',
            },
          ];
        }
        if (twin === undefined && seen.size === MAX_PARAMS + 1) {
          return [{ ...place, message: `an agent has at most ${MAX_PARAMS} parameters` }];
        }
        const fault = paramFault(name, source);
        return fault ? [{ ...place, ...fault }] : [];
      }),
    );
  });
}
