/** Expectations about issues, pull requests and branches. */
import type { BranchRules, Expectations, FileRules, IssueRules, PullRules } from '../file/expect-schema.ts';
import { findBase, type Issue, type Pull, pullState, type State, toStatus } from '../state.ts';
import type { Findings } from './findings.ts';
import { admits, countFaults, equalityFaults, excerpt, setFaults, textFaults } from './rules.ts';

function checkThread(findings: Findings, rules: IssueRules | PullRules, thread: Issue | Pull): void {
  findings.at('title').add(textFaults(rules.title, thread.title));
  findings.at('body').add(textFaults(rules.body, thread.body ?? ''));
  findings.at('author').add(equalityFaults(rules.author, thread.author));
  findings.at('labels').add(setFaults(rules.labels, thread.labels));
  findings.at('comments').select(rules.comments, {
    entries: thread.comments,
    fits: (rule, comment) => admits(rule.author, comment.author),
    text: (comment) => comment.body,
    describe: (comment) => `${comment.author}: ${excerpt(comment.body)}`,
  });
}

function checkIssue(findings: Findings, rules: IssueRules, issue: Issue): void {
  findings.at('state').add(equalityFaults<string>(rules.state, issue.state));
  findings.at('state_reason').add(equalityFaults<unknown>(rules.state_reason, issue.stateReason));
  checkThread(findings, rules, issue);
}

function checkFiles(findings: Findings, rules: FileRules | undefined, { git }: State, commit: string): void {
  for (const [path, rule] of Object.entries(rules ?? {})) {
    const content = git.file(commit, path);
    if (content === undefined) findings.at(path).add(rule === null ? [] : ['there is no such file']);
    else
      findings
        .at(path)
        .add(rule === null ? [`expected no file, found ${excerpt(content)}`] : textFaults(rule, content));
  }
}

function checkPull(findings: Findings, rules: PullRules, pull: Pull, state: State): void {
  findings.at('state').add(equalityFaults(rules.state, pullState(pull)));
  findings.at('head').add(equalityFaults(rules.head, pull.head));
  findings.at('base').add(equalityFaults(rules.base, pull.base));
  findings.at('auto_merge').add(equalityFaults(rules.auto_merge, pull.autoMerge));
  findings.at('merged_by').add(equalityFaults<unknown>(rules.merged_by, pull.mergedBy));
  checkThread(findings, rules, pull);
  findings.at('reviews').select(rules.reviews, {
    entries: pull.reviews,
    fits: (rule, review) => admits(rule.author, review.author) && admits<string>(rule.state, review.state),
    text: (review) => review.body,
    describe: (review) => `${review.author} ${review.state}: ${excerpt(review.body)}`,
  });
  for (const [context, expected] of Object.entries(rules.statuses ?? {})) {
    findings.at('statuses', context).add(equalityFaults(expected, toStatus(state.statuses, pull.headSha, context)));
  }
  if (rules.changed)
    findings.at('changed').add(setFaults(rules.changed, state.git.changed(findBase(pull), pull.headSha)));
  checkFiles(findings.at('files'), rules.files, state, pull.headSha);
}

function checkBranch(findings: Findings, rules: BranchRules | null, name: string, state: State): void {
  const { git } = state;
  const tip = git.tip(name);
  if (tip === undefined || rules === null) {
    findings.add(equalityFaults(rules ? 'a branch' : 'no branch', tip ? 'a branch' : 'no branch'));
    return;
  }
  const base = name === state.defaultBranch ? state.start : `refs/heads/${state.defaultBranch}`;
  if (rules.changed) findings.at('changed').add(setFaults(rules.changed, git.changed(base, tip)));
  if (rules.commits !== undefined) findings.at('commits').add(countFaults(rules.commits, git.commitCount(base, tip)));
  if (rules.message !== undefined) findings.at('message').add(textFaults(rules.message, git.message(tip)));
  checkFiles(findings.at('files'), rules.files, state, tip);
}

/** People's own pushes set a scene, so they do not count. A merge does, whoever made it. */
function touches({ pushes, merges, defaultBranch, people, start }: State): string[] {
  const merged = new Set(merges.map(({ mergeSha }) => mergeSha));
  return pushes
    .filter(({ ref, after }) => ref === `refs/heads/${defaultBranch}` && after !== start)
    .filter(({ by, after }) => !people.includes(by) || (after !== null && merged.has(after)))
    .map(
      ({ by, job, after }) => `expected it untouched, but ${job ?? by} moved it to ${after?.slice(0, 7) ?? 'nothing'}`,
    );
}

function checkNumbered<Rules, Item extends { number: number }>(
  findings: Findings,
  rules: Record<string, Rules> | undefined,
  items: readonly Item[],
  check: (findings: Findings, rules: Rules, item: Item) => void,
): void {
  for (const [number, itemRules] of Object.entries(rules ?? {})) {
    const item = items.find((candidate) => candidate.number === Number(number));
    const present = items.map((candidate) => `#${candidate.number}`).join(', ') || 'none';
    if (item) check(findings.at(number), itemRules, item);
    else findings.at(number).add([`there is none with this number; found ${present}`]);
  }
}

export function checkRepository(findings: Findings, expect: Expectations, state: State): void {
  findings.at('issue_count').add(countFaults(expect.issue_count, state.issues.length));
  findings.at('pull_count').add(countFaults(expect.pull_count, state.pulls.length));
  checkNumbered(findings.at('issues'), expect.issues, state.issues, checkIssue);
  checkNumbered(findings.at('pulls'), expect.pulls, state.pulls, (at, rules, pull) =>
    checkPull(at, rules, pull, state),
  );

  const { default_branch: rules } = expect;
  if (typeof rules === 'string') findings.at('default_branch').add(touches(state));
  else if (rules) checkBranch(findings.at('default_branch'), rules, state.defaultBranch, state);
  for (const [name, branchRules] of Object.entries(expect.branches ?? {})) {
    checkBranch(findings.at('branches', name), branchRules, name, state);
  }
}
