import { type Profile, readState, type Trigger, writeState } from '@open-autonomy/core';
import { Cron } from 'croner';

export interface Slot {
  agent: string;
  trigger: Trigger & { kind: 'cron' };
  next: Date | undefined;
}

/** When each schedule was last dealt with. */
type Marks = Record<string, string>;

function toKey({ agent, trigger }: Omit<Slot, 'next'>): string {
  return `${agent} ${trigger.cron}`;
}

/** The profile's cron triggers. They are in UTC, as on GitHub Actions. */
export class Timetable {
  readonly #file: string;
  #marks: Marks;

  constructor(file: string) {
    this.#file = file;
    this.#marks = readState<{ marks: Marks }>('timetable', file)?.marks ?? {};
  }

  slots(profile: Profile, now: Date): Slot[] {
    const agents = profile.agents.filter(({ kind }) => kind === 'agent');
    return agents.flatMap(({ name: agent, triggers }) =>
      triggers.flatMap((trigger) => {
        if (trigger.kind !== 'cron') return [];
        const mark = new Date(this.#marks[toKey({ agent, trigger })] ?? now);
        const next = new Cron(trigger.cron, { utcOffset: 0 }).nextRun(mark < now ? mark : now) ?? undefined;
        return [{ agent, trigger, next }];
      }),
    );
  }

  /** Ticks that were missed while the machine slept or the scheduler was down fire once, together. */
  fireDue(profile: Profile, now: Date, fire: (slot: Slot) => void): void {
    const marks: Marks = {};
    for (const slot of this.slots(profile, now)) {
      const due = slot.next !== undefined && slot.next <= now;
      if (due) fire(slot);
      marks[toKey(slot)] = (!due && this.#marks[toKey(slot)]) || now.toISOString();
    }
    if (JSON.stringify(marks) !== JSON.stringify(this.#marks)) writeState('timetable', this.#file, { marks });
    this.#marks = marks;
  }
}
