import type { Finding } from '../../diagnostics/diagnostic.ts';
import { quote } from '../../diagnostics/suggest.ts';
import type { DraftProfile } from '../draft.ts';

/** A person has no run to limit, prepare or check. */
const ONLY_FOR_RUNS = ['timeout', 'prelaunch', 'execution', 'watches', 'result'] as const;

/** Keys that would have no effect where they stand. */
export function idleKeys({ agents }: DraftProfile): Finding[] {
  return agents.flatMap((agent) => {
    const refuse = (key: string, message: string, hint: string): Finding => ({
      rule: 'invalid-value',
      message,
      hint,
      path: [...agent.path, key],
      at: 'key',
    });
    if (agent.kind === 'human')
      return ONLY_FOR_RUNS.filter((key) => key in agent).map((key) =>
        refuse(key, `${quote(key)} has no effect on a person`, 'remove it'),
      );
    const { watches, triggers } = agent;
    if (watches && !triggers?.some(({ cron }) => cron))
      return [refuse('watches', '`watches` has no effect without a schedule', 'add a `cron` trigger, or remove it')];
    const isEmpty = watches && !watches.paths?.length && !watches.issues && !watches.flaky_checks;
    return isEmpty
      ? [
          refuse(
            'watches',
            'it watches nothing, so its schedule would never start it',
            'give it `paths`, `issues` or `flaky_checks`',
          ),
        ]
      : [];
  });
}
