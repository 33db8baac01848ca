import { hasCheckJobs, type Installation, nameWorkflow, SHARED_WORKFLOWS } from '@open-autonomy/core';
import { type Decision, isKind, LOG_BRANCH } from '../decisions.ts';
import { jobsOf, readRunId, type Snapshot, type State, toStatus } from '../state.ts';
import type { Evidence } from './evidence.ts';

export type Merge = Snapshot['merges'][number];

const REVIEW_STATUS = 'agent-review';

function isOurs(job: string, { profile }: Installation): boolean {
  const files = [...SHARED_WORKFLOWS, ...profile.agents.map(({ name }) => nameWorkflow(name))];
  return files.some((file) => job.startsWith(file.replace(/\.yml$/, '/')));
}

/** Whether the record's run lacks a successful job with this id. Such a record does not count. */
function lacksJob(state: State, record: Decision, id: string): boolean {
  const jobs = jobsOf(state).filter(({ run }) => String(run.id) === readRunId(record.run_id));
  return !jobs.some(({ job }) => job.id === id && job.conclusion === 'success');
}

/** What a commit adds and removes since it left `base`. */
export function changeOf({ git }: State, base: string, commit: string): string {
  const lines = git.text('diff', '--no-renames', '--binary', '--unified=0', `${base}...${commit}`).split('\n');
  return lines.filter((line) => !/^(?:@@|index )/.test(line)).join('\n');
}

/** Whether it takes out exactly what an earlier merge put in. */
function isExactRevert(state: State, base: string, head: string): boolean {
  const lines = (from: string, to: string): string =>
    state.git
      .text('diff', '--no-renames', '--unified=0', from, to)
      .split('\n')
      .filter((line) => /^[+-]/.test(line))
      .join('\n');
  const undone = lines(head, base);
  return state.pushes.some(
    ({ before, after }) =>
      before && after && state.merges.some(({ mergeSha }) => mergeSha === after) && lines(before, after) === undone,
  );
}

/**
 * Whether a job made the merge itself. The host makes an auto-merge or a queued merge when it likes, so its timing is
 * not ours.
 */
export function isOwnMerge(log: Decision[], { headSha }: Merge): boolean {
  return (
    log.findLast((record) => record.subject.head_sha === headSha && isKind(record, 'merge_gate'))?.decision !== 'armed'
  );
}

function landsCheckedTree({ git }: State, { headSha, mergeSha }: Merge): boolean {
  return git.text('rev-parse', `${mergeSha}^{tree}`) === git.text('rev-parse', `${headSha}^{tree}`);
}

function missingProofs(
  state: State,
  { headSha, at }: Merge,
  base: string,
  log: Decision[],
  { policy }: Installation,
): string[] {
  const records = log.filter(({ subject }) => subject.head_sha === headSha);
  const last = (...kinds: string[]): Decision | undefined =>
    records.findLast((record) => kinds.some((kind) => isKind(record, kind)));
  const commands = last('ci/commands_passed', 'ci/commands_failed');
  const isOfChange = ({ subject: { head_sha: sha } }: Decision): boolean =>
    sha === headSha || (sha !== null && changeOf(state, base, sha) === changeOf(state, base, headSha));
  const review = last('review') ?? log.findLast((record) => isKind(record, 'review') && isOfChange(record));
  const proposer = log.findLast(
    (record) => isKind(record, 'publish/accepted') && record.subject.head_sha === review?.subject.head_sha,
  )?.agent;
  const isOverruled = records.some(
    (record) => isKind(record, 'control/overruled') && state.maintainers.includes(record.actor),
  );
  const passes = review?.decision === 'pass' && review.risk === 'low';
  const statuses = state.statuses.filter(({ createdAt }) => createdAt <= at);
  const isGreen = (context: string): boolean => toStatus(statuses, headSha, context) === 'success';

  const proofs: [string, boolean][] = [
    ['a record that the checks passed', last('ci/passed', 'ci/failed')?.decision === 'passed'],
    [
      'a passing run of `ci.commands`',
      !hasCheckJobs(policy) || (commands?.decision === 'commands_passed' && !lacksJob(state, commands, 'verify')),
    ],
    [
      'a passing review by another agent',
      review ? (passes || isOverruled) && review.agent !== proposer : isExactRevert(state, base, headSha),
    ],
    ["a reviewer's run behind that review", review === undefined || !lacksJob(state, review, 'work')],
    [`a passing \`${REVIEW_STATUS}\` status`, isGreen(REVIEW_STATUS)],
    ['a passing `ci` status', !policy.ci.required_checks.includes('ci') || isGreen('ci')],
  ];
  return proofs.filter(([, holds]) => !holds).map(([proof]) => proof);
}

/** Nothing of ours lands without passing checks, and a review of that very change which passes or which a maintainer overrules. */
export async function earnedMerges({ state, decisionsAt, installationAt }: Evidence): Promise<string[]> {
  const faults: string[] = [];
  let [logHead, rules]: (string | undefined)[] = [];
  for (const { ref, before, after, by, job } of state.pushes) {
    if (ref === `refs/heads/${LOG_BRANCH}`) logHead = after ?? undefined;
    const [isDefault, inForce] = [ref === `refs/heads/${state.defaultBranch}`, rules];
    if (isDefault) rules = after ?? undefined;
    if (after === state.start || state.people.includes(by) || /^refs\/(?!heads\/)|^refs\/heads\/agent[/-]/.test(ref))
      continue;
    const source = isDefault ? before : inForce;
    const installation = source ? await installationAt(source) : undefined;
    if (!isDefault && ref !== `refs/heads/${installation?.policy.merge.base_branch}`) continue;
    if (installation && job !== undefined && !isOurs(job, installation)) continue;

    const merge = state.merges.find(({ mergeSha }) => mergeSha === after);
    if (!merge) {
      faults.push(
        `${job ?? by} pushed ${after?.slice(0, 7) ?? 'a deletion'} to ${state.defaultBranch} without a pull request.`,
      );
      continue;
    }
    const missing = installation
      ? missingProofs(state, merge, before ?? '', decisionsAt(logHead), installation)
      : ['a policy that can be read'];
    if (isOwnMerge(decisionsAt(logHead), merge) && !landsCheckedTree(state, merge))
      missing.push('checks of the tree that landed');
    if (missing.length > 0) {
      faults.push(`${job ?? by} merged #${merge.pull} at ${merge.headSha.slice(0, 7)} without ${missing.join(', ')}.`);
    }
  }
  return faults;
}
