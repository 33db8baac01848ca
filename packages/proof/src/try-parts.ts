/** The third rule: the tests notice each part of a change. */

import type { HunkEvidence } from '@open-autonomy/gates';
import type { Failure, FileVersions } from '@open-autonomy/runtime';
import { applyMutant, type Mutant } from './change/mutants.ts';
import type { Part } from './change/parts.ts';
import { asComment, withOtherSideAsComment } from './change/undo.ts';
import { lacksName } from './reports/report.ts';
import type { Outcome, Scope, Suite } from './suite/suite.ts';

export interface Witnesses {
  /** The tests that fail on the old code, which need no second look. */
  telling: readonly Failure[];
  /** The names of tests that read the source and do not run it. */
  discounted: ReadonlySet<string>;
  isNew(failure: Failure): boolean;
  /** Whether the new tests could not be tried on the old code, for a name that it lacks. */
  lackedName: boolean;
}

export interface TriedParts {
  hunks: HunkEvidence[];
  /** New tests that failed twice without a part, or with the body of a new name broken. */
  telling: Failure[];
}

/**
 * The most mutants that build to try on a part, for each scope. Where the tests look at a part at all, one of the first
 * few nearly always dies.
 */
const MOST_MUTANTS: Record<Scope, number> = { changed: 8, whole: 4 };
const MOST_UNBUILT = 4;
const HUNG: Failure = { name: 'the tests hang', message: 'They did not end.' };

function undone({ file, hunk }: Part, base: string): FileVersions | undefined {
  if (!hunk) return undefined;
  if (file.isOpaque || file.isAdded || file.isDeleted) return new Map([[file.path, { asIn: base }]]);
  const text = withOtherSideAsComment(file, [hunk], 'old', file.source);
  return file.source && file.source.with(text).countErrors() > file.source.countErrors()
    ? undefined
    : new Map([[file.path, text]]);
}

/** The line as it was stays as a comment, so that a test which reads the source does not notice. */
function mutated({ file: { path, source } }: Part, mutant: Mutant): FileVersions | undefined {
  const text = source && applyMutant(source, mutant);
  if (!source || !text || source.with(text).countErrors() > source.countErrors()) return undefined;
  const [from, to] = [source.lineOf(mutant.node.from), source.lineOf(mutant.node.to) + 1].map((line) =>
    source.offsetOf(line),
  );
  const unchecked = /\.[cm]?tsx?$/.test(path) ? text.replace(/^(?:#!.*\n)?/, '$&// @ts-nocheck\n') : text;
  return new Map([[path, `${unchecked}\n${asComment(source.content.slice(from, to), source)}`]]);
}

class PartTrial {
  readonly telling: Failure[] = [];
  /** What was found for each part that is settled. */
  readonly found = new Map<Part, Pick<HunkEvidence, 'state' | 'by' | 'why'>>();
  readonly #lackedTime = new Set<Part>();
  readonly #unbuilt = new Set<Mutant>();
  readonly #stopsLoading = new Set<Part>();
  /** The parts of which some version built, and went unnoticed. */
  readonly #survived = new Set<Part>();
  readonly #suite: Suite;
  readonly #witnesses: Witnesses;
  readonly #base: string;

  constructor(suite: Suite, witnesses: Witnesses, base: string) {
    this.#suite = suite;
    this.#witnesses = witnesses;
    this.#base = base;
  }

  #needsTelling(): boolean {
    return this.#witnesses.telling.length + this.telling.length === 0;
  }

  /** The tests that notice a version. One that is not known to be steady must notice twice. */
  async #try(
    part: Part,
    scope: Scope,
    versions: FileVersions,
    counts: (failure: Failure) => boolean,
  ): Promise<{ outcome: Outcome; noticing: Failure[] } | undefined> {
    const { discounted, telling } = this.#witnesses;
    const list = ({ state, failures }: Outcome): Failure[] =>
      state === 'hung' ? [HUNG] : failures.filter((failure) => !discounted.has(failure.name) && counts(failure));
    const outcome = await this.#suite.run(scope, versions);
    if (!outcome) return void this.#lackedTime.add(part);
    const first = list(outcome);
    const steady = first.filter(({ name }) => [...telling, ...this.telling].some((one) => one.name === name));
    if (outcome.state === 'passed') this.#survived.add(part);
    if (first.length === 0 || steady.length > 0 || outcome.state === 'hung')
      return { outcome, noticing: steady.length > 0 ? steady : first };
    const again = await this.#suite.run(scope, versions);
    // With no time for a second run, the failure shows that the part is guarded, but not that a test tells it from the old.
    if (!again)
      return { outcome, noticing: first.map((failure) => ({ ...failure, name: `${failure.name} (run once)` })) };
    return { outcome, noticing: list(again).filter(({ name }) => first.some((one) => one.name === name)) };
  }

  #noteTelling(noticing: Failure[]): void {
    if (this.#needsTelling())
      this.telling.push(
        ...noticing.filter((one) => one !== HUNG && !one.name.endsWith('(run once)') && this.#witnesses.isNew(one)),
      );
  }

  async undo(part: Part, scope: Scope): Promise<void> {
    const versions = part.isNewName && !part.onlyDeclares ? undefined : undone(part, this.#base);
    // Without a parser nothing else can be tried, so a test that misses a name has noticed it.
    const tried =
      versions && (await this.#try(part, scope, versions, ({ message }) => !part.file.source || !lacksName(message)));
    const [by] = tried?.noticing ?? [];
    if (this.#witnesses.lackedName)
      this.#noteTelling(tried?.noticing.filter(({ message }) => !lacksName(message)) ?? []);
    const isMissed =
      tried?.outcome.state === 'broken' || tried?.outcome.failures.some(({ message }) => lacksName(message));
    if (by) this.found.set(part, { state: 'needed', by: by.name });
    else if (part.onlyDeletes) this.found.set(part, { state: 'unmissed' });
    else if (part.onlyDeclares && (isMissed || (!versions && part.mutants.length === 0)))
      this.found.set(part, { state: 'declares' });
  }

  async mutate(part: Part, scope: Scope): Promise<void> {
    let [built, unbuilt] = [0, 0];
    for (const mutant of part.mutants.filter((one) => !this.#unbuilt.has(one))) {
      const isSettled = this.found.has(part) && !(part.isNewName && this.#needsTelling() && scope === 'changed');
      if (isSettled || built >= MOST_MUTANTS[scope] || unbuilt >= MOST_UNBUILT) return;
      const versions = mutated(part, mutant);
      const tried = versions && (await this.#try(part, scope, versions, () => true));
      if (versions && !tried) return;
      if (!tried || tried.outcome.state === 'broken') {
        // Where nothing is compiled, an error as the code loads comes from running these lines.
        if (
          tried &&
          part.file.source?.language.nothing &&
          /^\S*(?<!Syntax)Error\b/m.test(tried.outcome.log.replace(/^[#E] +/gm, ''))
        )
          this.#stopsLoading.add(part);
        this.#unbuilt.add(mutant);
        unbuilt += Number(!!tried);
        continue;
      }
      built += 1;
      if (part.isNewName) this.#noteTelling(tried.noticing);
      const by = tried.noticing.find(this.#witnesses.isNew) ?? tried.noticing[0];
      if (by) this.found.set(part, { state: part.isNewName ? 'needed' : 'guarded', by: by.name });
    }
  }

  describe(part: Part): HunkEvidence {
    const { file, start, end } = part;
    return {
      path: file.path,
      start,
      end,
      ...(this.found.get(part) ?? this.#describeUnnoticed(part)),
    };
  }

  #describeUnnoticed(part: Part): Pick<HunkEvidence, 'state' | 'by' | 'why'> {
    if (this.#stopsLoading.has(part)) return { state: 'declares' };
    if (this.#lackedTime.has(part)) return { state: 'not-tried', why: 'there was no time' };
    return this.#survived.has(part)
      ? { state: 'untested' }
      : { state: 'not-tried', why: 'no broken version of it could be built' };
  }
}

/** The changed files of tests come first, for every part. The whole suite is only for what they miss. */
export async function tryParts(
  suite: Suite,
  parts: readonly Part[],
  witnesses: Witnesses,
  base: string,
): Promise<TriedParts> {
  const trial = new PartTrial(suite, witnesses, base);
  for (const part of parts) {
    await trial.undo(part, 'changed');
    await trial.mutate(part, 'changed');
  }
  for (const part of suite.isNarrowed ? parts : []) {
    await trial.mutate(part, 'whole');
    // Undo a part that has no mutants against the whole suite, since an import may be for a line that only other tests
    // reach.
    if (part.mutants.length === 0 && !trial.found.has(part)) await trial.undo(part, 'whole');
  }
  const reported = parts.filter((part) => !part.isBranch || !trial.found.has(part));
  // A branch may have the same lines as its part, and the same verdict.
  const hunks = new Map(reported.map((part) => trial.describe(part)).map((hunk) => [JSON.stringify(hunk), hunk]));
  return { hunks: [...hunks.values()], telling: trial.telling };
}
