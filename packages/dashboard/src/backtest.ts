/** The page of a backtest. It is one file, and opens without a server. */

import type { Rendered } from '@open-autonomy/core';
import type { FileDiff, PastOutcome, Proof } from '@open-autonomy/gates';
import { renderDocument } from '@open-autonomy/pages';
import { renderDiff } from './diff/files.ts';
import { noteEvidence } from './diff/notes.ts';
import { readPageFile, render } from './render.ts';
import { describeProof, describeVerdict } from './review/evidence.ts';
import type { Tone } from './tone.ts';

/** The whole page holds about this many lines of diffs, shared among its commits. */
const MAX_LINES = { page: 30_000, commit: 400 };

const OUTCOMES: Record<PastOutcome['outcome'], { words: string; tone: Tone }> = {
  merge: { words: 'Would merge', tone: 'good' },
  person: { words: 'Would wait for you', tone: 'wait' },
  refused: { words: 'Would be refused', tone: 'bad' },
};

interface PastCommit extends PastOutcome {
  sha: string;
  subject: string;
  evidence: Proof | undefined;
}

export interface BacktestPage {
  /** Takes a commit while its diff is at hand, so that no more than a page's worth is ever kept. */
  add(commit: PastCommit, diff: readonly FileDiff[]): void;
  /** Each table's first row is its heading. */
  finish(about: {
    heading: string;
    note: string;
    forecast: string;
    tables: { title: string; rows: string[][] }[];
  }): string;
}

export function startBacktestPage(commitCount: number): BacktestPage {
  const maxLines = Math.min(MAX_LINES.commit, MAX_LINES.page / commitCount);
  const commits: (Pick<PastCommit, 'outcome'> & { html: Rendered })[] = [];
  return {
    add({ sha, subject, outcome, concerns, evidence }, diff) {
      const html = render('pastCommit', {
        ...{ sha, subject, outcome },
        place: commits.length,
        rank: Object.keys(OUTCOMES).indexOf(outcome),
        lines: diff.reduce((sum, { lines }) => sum + lines, 0),
        standing: OUTCOMES[outcome],
        verdict: evidence?.touchesCode && describeVerdict(evidence),
        points: [
          ...concerns.map(({ reason }) => ({ tone: OUTCOMES[outcome].tone, text: reason })),
          // The concerns have already named what the proof lacks.
          ...(evidence ? describeProof(evidence) : []).filter(
            ({ tone, output }) => tone !== 'bad' || output || !concerns.some(({ kind }) => kind === 'tests'),
          ),
        ],
        diff: renderDiff(diff, { id: sha.slice(0, 12), maxLines, notes: (evidence?.hunks ?? []).map(noteEvidence) }),
      });
      commits.push({ outcome, html });
    },
    finish(about) {
      const outcomes = Object.entries(OUTCOMES).map(([outcome, standing]) => {
        const { length: count } = commits.filter((commit) => commit.outcome === outcome);
        return { ...standing, outcome, count, percent: Math.round((100 * count) / commits.length) };
      });
      return renderDocument({
        title: about.heading,
        body: render('backtest', { ...about, outcomes, commits }),
        style: readPageFile('dashboard.css', 'diff.css'),
        script: readPageFile('backtest.js'),
      });
    },
  };
}
