/** The rules of a ruleset that classic protection does not share, each with GitHub's words for its breach. */
import picomatch from 'picomatch';
import { changedFiles, EMPTY_TREE } from '../git/diff.ts';
import type { Commit } from '../git/formats.ts';
import type { Caller } from '../model/access.ts';
import type { Review } from '../model/items.ts';
import type { Pull, Repository } from '../model/repository.ts';
import { bindingRules } from './rules.ts';

type Parameters = Record<string, unknown>;

/** A ref's move, by a push or by a merge. */
export interface Move {
  repository: Repository;
  branch: string;
  isNew: boolean;
  commits: Commit[];
  /** Present when a pull request is merged. */
  pull?: Pull;
}

type Check = (parameters: Parameters, move: Move) => string | false | undefined | Promise<string | false | undefined>;

function fits({ operator, pattern, negate }: Parameters, text: string): boolean {
  const wanted = String(pattern);
  const tests: Record<string, () => boolean> = {
    starts_with: () => text.startsWith(wanted),
    ends_with: () => text.endsWith(wanted),
    contains: () => text.includes(wanted),
    regex: () => new RegExp(wanted.replace(/^\(\?\w+\)/, ''), /^\(\?(\w+)\)/.exec(wanted)?.[1]).test(text),
  };
  return tests[String(operator)]?.() !== (negate === true);
}

function patternOn(what: string, read: (commit: Commit) => string): Check {
  return (parameters, { commits }) =>
    commits.some((commit) => !fits(parameters, read(commit))) &&
    `${what} must match a given pattern: ${parameters.pattern}`;
}

function onFiles(
  breach: string,
  isRefused: (parameters: Parameters, file: { path: string; size: number }) => boolean,
): Check {
  return async (parameters, { repository: { git }, commits }) => {
    for (const { sha, parents } of commits.filter((commit) => commit.parents.length < 2)) {
      for (const { path, sha: blob } of await changedFiles(git, parents[0] ?? EMPTY_TREE, sha)) {
        if (isRefused(parameters, { path, size: (await git.blob(blob))?.length ?? 0 })) return `${breach}: ${path}`;
      }
    }
    return undefined;
  };
}

/** The simulator has no deployments and no analyses, so a rule that waits for one is never met. */
function neverMet(breach: string): Check {
  return () => breach;
}

const CHECKS: Record<string, Check> = {
  creation: (_, { isNew }) => isNew && 'Cannot create ref due to creations being restricted.',
  update: (_, { isNew }) => !isNew && 'Cannot update this protected ref.',
  required_linear_history: (_, { commits, pull }) =>
    !pull && commits.some(({ parents }) => parents.length > 1) && 'This branch must not contain merge commits.',
  merge_queue: (_, { pull }) => !pull?.queued && 'Changes must be made through the merge queue',
  async required_signatures(_, { repository, commits, pull }) {
    const all = [...commits, ...(pull ? await repository.git.commits(repository.tip(pull.base), pull.headSha) : [])];
    return all.some(({ sha }) => !repository.verified.has(sha)) && 'Commits must have verified signatures.';
  },
  commit_message_pattern: patternOn('Commit message', ({ message }) => message),
  commit_author_email_pattern: patternOn('Commit author email address', ({ author }) => author.email),
  committer_email_pattern: patternOn('Committer email address', ({ committer }) => committer.email),
  branch_name_pattern: (parameters, { branch, isNew }) =>
    isNew && !fits(parameters, branch) && `Branch name must match a given pattern: ${parameters.pattern}`,
  workflows({ workflows }, { repository, pull }) {
    const hasPassed = ({ path }: { path: string }): boolean =>
      repository.runs.some(
        (run) =>
          run.path === path &&
          run.event === 'pull_request' &&
          run.headSha === pull?.headSha &&
          run.conclusion === 'success',
      );
    return !(workflows as { path: string }[]).every(hasPassed) && 'Required workflows have not passed.';
  },
  required_deployments: neverMet('Missing successful active deployments.'),
  code_scanning: neverMet('Waiting for Code Scanning results.'),
  code_quality: neverMet('Waiting for Code Quality results.'),
  code_coverage: neverMet('Waiting for code coverage results.'),
  license_compliance_scanning: neverMet('Waiting for license compliance results.'),
  file_path_restriction: onFiles('File path is restricted', (given, { path }) =>
    picomatch.isMatch(path, given.restricted_file_paths as string[], { dot: true }),
  ),
  max_file_path_length: onFiles(
    'File path is too long',
    (given, { path }) => path.length > Number(given.max_file_path_length),
  ),
  file_extension_restriction: onFiles('File extension is restricted', (given, { path }) =>
    (given.restricted_file_extensions as string[]).some((ending) => path.endsWith(ending.replace('*', ''))),
  ),
  max_file_size: onFiles('File is too large', (given, { size }) => size > Number(given.max_file_size) * 2 ** 20),
};

export async function findViolation(move: Move, caller: Caller | undefined): Promise<string | undefined> {
  for (const { type, parameters = {} } of bindingRules(move.repository, move.branch, caller)) {
    const breach = await CHECKS[type]?.(parameters, move);
    if (breach) return `Repository rule violations found: ${breach}`;
  }
  return undefined;
}

async function lacksOwner({ git }: Repository, pull: Pull, approvals: Review[]): Promise<boolean> {
  const files = await Promise.all(
    ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'].map((path) => git.blob(`${pull.baseSha}:${path}`)),
  );
  const lines = (String(files.find(Boolean) ?? '').match(/^[^#\s].*/gm) ?? []).map((line) => line.trim().split(/\s+/));
  const covers = (pattern: string, path: string): boolean => {
    const glob = (/\/./.test(pattern) ? pattern.replace(/^\//, '') : `**/${pattern}`).replace(/\/$/, '');
    return picomatch.isMatch(path, [glob, `${glob}/**`], { dot: true });
  };
  return (
    await changedFiles(git, (await git.mergeBase(pull.baseSha, pull.headSha)) ?? pull.baseSha, pull.headSha)
  ).some(({ path }) => {
    const [, ...owners] = lines.findLast(([pattern = '']) => covers(pattern, path)) ?? [];
    return owners.length > 0 && !approvals.some(({ author }) => owners.includes(`@${author.login}`));
  });
}

/** What a `pull_request` rule asks besides a number of approvals. */
export async function findReviewViolation(
  repository: Repository,
  pull: Pull,
  approvals: Review[],
  caller?: Caller,
): Promise<string | undefined> {
  for (const { parameters: asked = {} } of bindingRules(repository, pull.base, caller).filter(
    ({ type }) => type === 'pull_request',
  )) {
    if (
      asked.required_review_thread_resolution &&
      pull.lineComments.some(({ replyTo, resolved }) => !replyTo && !resolved)
    )
      return 'All comments must be resolved.';
    if (asked.require_last_push_approval && !approvals.some(({ sha }) => sha === pull.headSha))
      return 'New changes require approval from someone other than the last pusher.';
    if (asked.require_code_owner_review && (await lacksOwner(repository, pull, approvals)))
      return 'Waiting on code owner review.';
  }
  return undefined;
}
