import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { GENERATED_PATH, POLICY_PATH } from '@open-autonomy/core';
import { startGitHub } from '@open-autonomy/github-simulator';
import { VERSION } from '@open-autonomy/install/package-files';
import { describe, expect, it, onTestFinished } from 'vitest';
import { cli, folderWith, listFilesIn, releaseOf } from './adoption.ts';

const BRANCH = 'open-autonomy/upgrade';

async function hosted(files = {}) {
  const dir = folderWith(files);
  expect((await cli(dir, ['init', '--test', 'true'])).code).toBe(0);
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const repo = await github.createRepository({
    files: Object.fromEntries(Object.keys(listFilesIn(dir)).map((path) => [path, readFileSync(join(dir, path))])),
    defaultBranch: 'trunk',
    users: { owner: 'admin', reader: 'read' },
  });
  const run = (args, release = undefined, user = 'owner') => {
    const env = { GITHUB_SERVER_URL: github.url, GITHUB_API_URL: github.url, GH_TOKEN: github.token(user) };
    return cli(folderWith(), [...args, '--repo', repo.fullName], env, release);
  };
  const upgrade = async (release) => {
    const { stdout, stderr } = await run(['upgrade', '--pr', '--json'], release);
    expect(stderr).toBe('');
    return JSON.parse(stdout).pull;
  };
  const versionOn = async (ref) => JSON.parse(await repo.readFile(GENERATED_PATH, ref)).version;
  return { github, repo, run, upgrade, versionOn };
}

/** A registry whose latest release is `latest`, with the package of release 99.0.0. */
async function registry() {
  const archive = execFileSync('tar', ['-czf', '-', 'package'], {
    cwd: dirname(releaseOf('99.0.0')),
    maxBuffer: 2 ** 27,
  });
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.end(url === '/latest' ? JSON.stringify(latest) : archive);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const base = `http://127.0.0.1:${server.address().port}`;
  const integrity = `sha512-${createHash('sha512').update(archive).digest('base64')}`;
  const latest = { version: '99.0.0', dist: { tarball: `${base}/package.tgz`, integrity } };
  return { url: `${base}/latest`, latest, requests };
}

describe('upgrade --pr', () => {
  it("keeps one pull request current, with no checkout, and never overwrites a maintainer's commit", async () => {
    const { repo, upgrade, versionOn } = await hosted();
    const [next, later] = [releaseOf('98.0.0'), releaseOf('99.0.0')];
    expect(await upgrade(undefined)).toBeNull();
    expect(await upgrade(next)).toMatchObject({ number: 1, outcome: 'opened' });
    const first = repo.tip(BRANCH);
    expect(await upgrade(next)).toMatchObject({ number: 1, outcome: 'unchanged' });
    expect(repo.tip(BRANCH)).toBe(first);

    expect(await upgrade(later)).toMatchObject({ number: 1, outcome: 'updated' });
    expect(repo.snapshot().pulls).toMatchObject([{ base: 'trunk', title: expect.stringContaining('99.0.0') }]);
    expect([await versionOn('trunk'), await versionOn(BRANCH)]).toEqual([VERSION, '99.0.0']);

    const theirs = await repo.as('owner').push({ branch: BRANCH, files: { 'AGENTS.md': 'Adapted\n' } });
    expect(await upgrade(next)).toMatchObject({ number: 1, outcome: 'edited' });
    expect(repo.tip(BRANCH)).toBe(theirs);
  });

  it('says why it failed, and finishes on the next run', async () => {
    const { github, repo, run, upgrade } = await hosted();
    const release = releaseOf('99.0.0');
    const refused = await run(['upgrade', '--pr'], release, 'reader');
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('push') });
    expect(refused.stderr).not.toContain(github.token('reader'));

    github.failRequests({ method: 'POST', path: '/pulls' });
    expect(await run(['upgrade', '--pr'], release)).toMatchObject({ code: 1, stderr: expect.stringContaining('500') });
    expect(repo.snapshot().pulls).toEqual([]);
    expect(await upgrade(release)).toMatchObject({ outcome: 'opened' });
  });
});

describe('the weekly check for a release', () => {
  async function scheduled(secrets) {
    const { github, repo, versionOn } = await hosted({
      [POLICY_PATH]: 'gh-actions: { secrets_environment: autonomy }\n',
    });
    const releases = await registry();
    repo.setVariable('AUTONOMY_RELEASE_URL', releases.url);
    if (secrets) repo.setSecret('AUTONOMY_UPGRADE_TOKEN', github.token('owner'));
    const check = async () => {
      await repo.fireSchedule('autonomy-preflight');
      await github.runUntilIdle();
      return repo.snapshot().issues.filter(({ title }) => title.endsWith('is available'));
    };
    return { repo, releases, check, versionOn };
  }

  it('keeps one issue, which can be closed to skip a release, and downloads nothing without a token', async () => {
    const { repo, releases, check } = await scheduled(false);
    const [{ number, body }] = await check();
    expect(body).toContain('upgrade --pr');
    releases.latest.version = '99.1.0';
    expect(await check()).toMatchObject([{ number, title: expect.stringContaining('99.1.0') }]);
    await repo.as('owner').close(number);
    expect(await check()).toMatchObject([{ number, state: 'closed' }]);
    expect(releases.requests).not.toContain('/package.tgz');
  });

  it('opens the pull request with a token, but not from a package whose hash is wrong', async () => {
    const { repo, releases, check, versionOn } = await scheduled(true);
    const { integrity } = releases.latest.dist;
    releases.latest.dist.integrity = 'sha512-other';
    expect(await check()).toMatchObject([{ body: expect.stringContaining('could not be opened') }]);
    expect(repo.snapshot().pulls).toEqual([]);

    releases.latest.dist.integrity = integrity;
    const [notice] = await check();
    const [pull] = repo.snapshot().pulls;
    expect(notice.body).toContain(`#${pull.number}`);
    expect(await versionOn(BRANCH)).toBe('99.0.0');

    await repo.as('owner').merge(pull.number);
    expect(await check()).toMatchObject([{ state: 'closed' }]);
  });
});
