import type { CountRule } from '../file/expect-schema.ts';
import { absenceFaults, countFaults, textFaults } from './rules.ts';

const SHOWN_CANDIDATES = 12;

export type KeyPath = (string | number)[];

export interface Unmet {
  path: KeyPath;
  message: string;
}

interface Selector {
  contains?: string | string[];
  absent?: string | string[];
  matches?: string;
  count?: CountRule;
}

/** How to pick from a list of comments, runs, decisions and the like. */
export interface Listing<Rule, Entry> {
  entries: readonly Entry[];
  fits(rule: Rule, entry: Entry): boolean;
  /** What `contains`, `matches` and `absent` read. */
  text(entry: Entry): string;
  describe(entry: Entry): string;
}

/** Collects unmet expectations under a key path. */
export class Findings {
  readonly unmet: Unmet[];
  private readonly path: KeyPath;

  constructor(path: KeyPath, unmet: Unmet[] = []) {
    this.path = path;
    this.unmet = unmet;
  }

  at(...keys: KeyPath): Findings {
    return new Findings([...this.path, ...keys], this.unmet);
  }

  add(faults: string[]): void {
    this.unmet.push(...faults.map((message) => ({ path: this.path, message })));
  }

  /** Each rule picks entries. It must pick one or more, unless it has a `count` or says only what is absent. */
  select<Rule extends Selector, Entry>(rules: Rule[] | undefined, listing: Listing<Rule, Entry>): void {
    if (rules?.length === 0 && listing.entries.length > 0) this.add([`expected none${candidates(listing)}`]);
    for (const [index, rule] of (rules ?? []).entries()) {
      const { absent, count, contains, matches } = rule;
      const picked = listing.entries.filter(
        (entry) => listing.fits(rule, entry) && textFaults({ contains, matches }, listing.text(entry)).length === 0,
      );
      const onlyAbsence = absent !== undefined && Object.keys(rule).length === 1;
      const miscounts = countFaults(count ?? { min: onlyAbsence ? 0 : 1 }, picked.length);
      this.at(index).add([
        ...miscounts.map(
          (fault) => `${fault} like ${JSON.stringify({ ...rule, count: undefined })}${candidates(listing)}`,
        ),
        ...picked.flatMap((entry) => absenceFaults(absent, listing.text(entry))),
      ]);
    }
  }
}

function candidates<Rule, Entry>({ entries, describe }: Listing<Rule, Entry>): string {
  if (entries.length === 0) return '; there are none at all';
  const shown = entries.slice(-SHOWN_CANDIDATES).map((entry) => `\n  ${describe(entry)}`);
  return `; ${entries.length > shown.length ? `the last ${shown.length} of ${entries.length}` : 'there'} are:${shown.join('')}`;
}
