import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { applyInstall, UserError } from '@open-autonomy/core';
import { fetchFrom, type Git, gitIn, pushTo, remoteConfig } from '@open-autonomy/git';
import { findDefaultBranch, type GitHubConnection, withGitHub } from '@open-autonomy/host-github';
import { findProfile, findSource } from '../compile/find-profile.ts';
import { buildTitle, pullBody } from './describe.ts';
import { recordedProfile } from './installed.ts';
import { planUpgrade, type Upgrade, type UpgradeOptions, writesOf } from './plan.ts';

export interface UpgradePull {
  number: number;
  url: string;
  /** `edited`: someone has added to the branch, so it was left alone. */
  outcome: 'opened' | 'updated' | 'unchanged' | 'edited';
}

const BRANCH = 'open-autonomy/upgrade';
/** Names the tree that we committed, which shows a later run whether anyone has changed the branch since. */
const TRAILER = 'Upgrade-Tree';

interface Commit {
  sha: string;
  tree: string;
  isOurs: boolean;
}

async function commitAt(git: Git, ref: string): Promise<Commit> {
  const { text } = await git(['log', '-1', '--no-show-signature', '--format=%H%n%T%n%B', ref]);
  const [sha = '', tree = '', ...message] = text.split('\n');
  return { sha, tree, isOurs: message.includes(`${TRAILER}: ${tree}`) };
}

async function fetchTip(git: Git, { remote }: GitHubConnection, branch: string): Promise<Commit | undefined> {
  const exists = await fetchFrom(git, remoteConfig(remote), [`refs/heads/${branch}`], ['--depth=1']);
  return exists ? commitAt(git, 'FETCH_HEAD') : undefined;
}

async function commitUpgrade(git: Git, upgrade: Upgrade): Promise<Commit> {
  const paths = writesOf(upgrade).map(({ path }) => path);
  await git(['add', '--force', '--pathspec-from-file=-', '--pathspec-file-nul'], { input: paths.join('\0') });
  const tree = (await git(['write-tree'])).text.trim();
  const { bot_name, bot_email } = upgrade.plan.policy['gh-actions'];
  const setting = async (key: string): Promise<string> => (await git(['config', key], { allow: [1] })).text.trim();
  const config = {
    'user.name': (await setting('user.name')) || bot_name,
    'user.email': (await setting('user.email')) || bot_email,
  };
  await git(['commit', '--quiet', '--file=-'], { config, input: `${buildTitle(upgrade)}\n\n${TRAILER}: ${tree}\n` });
  return commitAt(git, 'HEAD');
}

async function pushUpgrade(git: Git, { remote }: GitHubConnection, over: Commit | undefined): Promise<void> {
  const lease = `--force-with-lease=refs/heads/${BRANCH}:${over?.sha ?? ''}`;
  const pushed = await pushTo(git, remote, `HEAD:refs/heads/${BRANCH}`, [lease]);
  if (pushed.outcome === 'pushed') return;
  const fix =
    pushed.outcome === 'moved'
      ? 'Someone pushed to it meanwhile. Run this again.'
      : 'The token must be allowed to change workflow files: `gh auth refresh --scopes workflow`.';
  throw new UserError(`GitHub refused the branch ${BRANCH}: ${pushed.reason}\n${fix}`);
}

async function propose(git: Git, github: GitHubConnection, base: string, upgrade: Upgrade): Promise<UpgradePull> {
  const { repo, octokit } = github;
  const { pulls } = octokit.rest;
  const [open] = (await pulls.list({ ...repo, state: 'open', head: `${repo.owner}:${BRANCH}`, base })).data;
  const tip = await fetchTip(git, github, BRANCH);
  if (tip && !tip.isOurs) {
    if (open) return { number: open.number, url: open.html_url, outcome: 'edited' };
    throw new UserError(
      `The branch ${BRANCH} holds someone's own changes and has no open pull request. Delete or rename it, and run this again.`,
    );
  }
  const isCurrent = (await commitUpgrade(git, upgrade)).tree === tip?.tree && open !== undefined;
  if (!isCurrent) await pushUpgrade(git, github, tip);

  const text = { title: buildTitle(upgrade), body: pullBody(upgrade) };
  if (!open) {
    const { data } = await pulls.create({ ...repo, ...text, head: BRANCH, base });
    return { number: data.number, url: data.html_url, outcome: 'opened' };
  }
  // Compare the text even if the branch is current, because a run that was cut short may have pushed without updating
  // it.
  const isDescribed = open.title === text.title && open.body === text.body;
  if (!isDescribed) await pulls.update({ ...repo, ...text, pull_number: open.number });
  return { number: open.number, url: open.html_url, outcome: isCurrent && isDescribed ? 'unchanged' : 'updated' };
}

/**
 * The folder of the profile to use. For one inside the checkout it is the default branch's copy, which is what later
 * upgrades will find.
 */
function profileFor(clone: string, given: string, checkout: string): string {
  const folder = findProfile(given);
  const source = findSource(folder, checkout);
  return source === undefined ? folder : recordedProfile(source, clone);
}

/** Upgrades a fresh copy of the default branch, and keeps one pull request for it. No checkout is needed or changed. */
export function upgradeByPull(
  checkout: string,
  { repo, profile, force }: UpgradeOptions & { repo?: string | undefined },
): Promise<{ upgrade: Upgrade; pull: UpgradePull | undefined }> {
  return withGitHub({ repo, dir: checkout }, async (github, scratch) => {
    const base = await findDefaultBranch(github.octokit, github.repo);
    // Name the clone after the repository, because a profile at its root takes its name from the folder.
    const clone = join(scratch, github.repo.repo);
    await mkdir(clone);
    const git = gitIn(clone);
    await git(['init', '--quiet', '--template=']);
    const tip = await fetchTip(git, github, base);
    if (!tip) throw new UserError(`${github.fullName} has no branch ${base} yet. Push the installation first.`);
    await git(['checkout', '--quiet', '--detach', tip.sha]);

    const upgrade = await planUpgrade(clone, { profile: profile && profileFor(clone, profile, checkout), force });
    if (writesOf(upgrade).length === 0) return { upgrade, pull: undefined };
    applyInstall(upgrade.changes, clone);
    return { upgrade, pull: await propose(git, github, base, upgrade) };
  });
}
