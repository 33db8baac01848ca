/** The proof in words, for the pull request and for the reviewer. */

import { hasCheckJobs } from '@open-autonomy/core';
import type { Check, FileDiff } from '../../facts.ts';
import type { HunkEvidence, Proof } from '../../log/kinds.ts';
import type { Situation } from '../../situation.ts';
import { bullets, codeBlock, codeSpan, firstFew, listSome, oneLine, paragraphs, shortSha } from '../../text/format.ts';
import { findHead } from '../../thread/state/heads.ts';
import type { InlineComment } from '../../writes/write.ts';
import { findFileKind } from './file-kinds.ts';
import { listSuppressions } from './suppressions.ts';
import { findProof, listHunks, needsNoProof, type ProofVerdict, proofVerdict } from './verdict.ts';

const MEANINGS: Record<ProofVerdict, string> = {
  proven: 'A test fails without this change, the tests notice each part of it, and the old ones still hold.',
  unproven: 'No test is known to fail without this change.',
  'changed-expectations':
    'Tests that the default branch has do not pass with this change. It passes only as it rewrites them.',
  weakened: 'Tests that the default branch has say less after this change.',
  untested: 'A test fails without this change, but not every part of it is noticed.',
};

/** The words for each state of a hunk, the most pressing first. */
const STATES: Record<HunkEvidence['state'], string> = {
  untested: '**untested**: it can be undone or broken, and all tests pass',
  'not-tried': '**not tried**',
  unmissed: 'deleted, and no test misses it',
  guarded: 'guarded: a test fails if it is broken, but none is seen to need the change',
  needed: 'needed',
  declares: 'a declaration that the rest needs',
};
const SHOWN = { hunks: 30, failures: 5 };

export function nameLines({ path, start, end }: Pick<HunkEvidence, 'path' | 'start' | 'end'>): string {
  return codeSpan(`${path}:${start}${end > start ? `-${end}` : ''}`);
}

/** The link is relative to a pull request's page. */
function linkLines(hunk: HunkEvidence, head: string): string {
  const path = encodeURIComponent(hunk.path)
    .replaceAll('%2F', '/')
    .replace(/[()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return hunk.state === 'unmissed'
    ? nameLines(hunk)
    : `[${nameLines(hunk)}](../blob/${head}/${path}#L${hunk.start}-L${hunk.end})`;
}

/** Lists what the tests say of each hunk. With `head` the list is a table with links, for a reader who sees a page. */
function describeHunks(proof: Proof, head: string | undefined): string {
  const parts = (Object.keys(STATES) as HunkEvidence['state'][]).flatMap((state) => listHunks(proof, state));
  // A hunk and the function in it are two parts, which may have the same lines and the same result.
  const all = [
    ...new Map(parts.map((hunk) => [[nameLines(hunk), hunk.state, hunk.why, hunk.by].join(), hunk])).values(),
  ];
  const rows = all
    .slice(0, SHOWN.hunks)
    .map((hunk) => [
      head ? linkLines(hunk, head) : nameLines(hunk),
      `${STATES[hunk.state]}${hunk.why ? `: ${hunk.why}` : ''}`,
      hunk.by ? codeSpan(oneLine(hunk.by, 100)) : '',
    ]);
  const table = [['Lines', 'What the tests say', 'Noticed by'], ['---', '---', '---'], ...rows];
  const shown = head
    ? table.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n')
    : bullets(rows.map(([lines, state, by]) => `${lines} is ${state?.replaceAll('**', '')}${by && ` (${by})`}`));
  return all.length === 0 ? '' : paragraphs(shown, all.length > rows.length && `And ${all.length - rows.length} more.`);
}

export function describeProof(proof: Proof, head?: string): string {
  const { failing = [], ran, touchesCode, unparsed = [] } = proof;
  const verdict = proofVerdict(proof);
  const how = proof.isByBreaking ? 'Fails when a part of the new code is broken' : 'Fails without the change';
  const facts = [
    ...(proof.weakened ?? []),
    ...failing
      .slice(0, SHOWN.failures)
      .map(({ name, message }) => `${how}: ${codeSpan(name)}${message && `, with ${codeSpan(oneLine(message, 160))}`}`),
    ran && `Tests that ran: ${ran.before === undefined ? '' : `${ran.before} before, `}${ran.after} after.`,
    !ran &&
      touchesCode &&
      'The checks give only an exit code, and no result for each test. So this evidence is weaker.',
    unparsed.length > 0 &&
      `There is no parser for ${listSome(unparsed)}, so hunks there were undone, and no line was broken.`,
  ].filter((fact) => typeof fact === 'string');
  return paragraphs(
    needsNoProof(proof) ? 'It changes no code, so it needs no test.' : `Proof: \`${verdict}\`. ${MEANINGS[verdict]}`,
    bullets(facts),
    describeHunks(proof, head),
    proof.log && codeBlock(proof.log),
  );
}

function describeJobs(check: Check | undefined): string {
  const [passed, skipped] = ['passed', 'skipped'].map((wanted) =>
    (check?.jobs ?? [])
      .filter(({ state }) => state === wanted)
      .map(({ name }) => codeSpan(name))
      .join(', '),
  );
  return `${passed && `: ${passed}`}.${skipped && ` It touches no path of ${skipped}.`}`;
}

/** The evidence for a head, in words. `isPage` formats it for the pull request. */
export function describeEvidence(
  { state, policy }: Pick<Situation, 'state' | 'policy'>,
  head: string,
  diff: readonly FileDiff[],
  isPage = false,
): string {
  const proof = findProof(state, head);
  const suppressions = listSuppressions(diff.filter(({ path }) => findFileKind(policy, path) !== 'exempt')).map(
    ({ path, line, words }) => `${codeSpan(words)} at ${codeSpan(`${path}:${line}`)}`,
  );
  return paragraphs(
    `**Evidence for ${shortSha(head)}.** It passes the checks${describeJobs(findHead(state, head).round?.commands?.detail.checks[0])}`,
    findHead(state, head).flaky,
    proof
      ? describeProof(proof, isPage ? head : undefined)
      : !hasCheckJobs(policy) && 'There is no proof, because that needs `ci.commands` or `ci.jobs`.',
    suppressions.length > 0 && `It turns a check off, with ${firstFew(suppressions, SHOWN.hunks)}.`,
  );
}

export function commentOnUntested(proof: Proof): InlineComment[] {
  return listHunks(proof, 'untested')
    .slice(0, SHOWN.hunks)
    .map(({ path, start, end }) => ({
      path,
      line: end,
      body: `No test notices ${start === end ? 'this line' : `lines ${start} to ${end}`}. With ${start === end ? 'it' : 'them'} undone or broken, all tests still pass.`,
    }));
}
