import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings, startProxy } from '@open-autonomy/agent-model-proxy';
import {
  applyInstall,
  diffInstall,
  GENERATED_PATH,
  loadInstallation,
  loadProfile,
  POLICY_PATH,
  planInstall,
} from '@open-autonomy/core';
import { gitLogStore, gitRepository } from '@open-autonomy/git';
import { startGitHub } from '@open-autonomy/github-simulator';
import { createOctokit, findProvisionFile } from '@open-autonomy/host-github';
import { PACKAGE_ROOT, PROFILES_DIR, VERSION } from '@open-autonomy/install/package-files';
import { compileWorkflows, ghActionsCompiler } from '@open-autonomy/substrate-github';
import { expect, onTestFinished } from 'vitest';
import { STAND_IN_RUNTIME } from '../../substrate-github/test/stand-in-runtime.ts';
import { runPreflight } from '../src/doctor/preflight.ts';
import { provision } from '../src/provision/provision.ts';

export const ADMIN_TOKEN = 'made-up-admin-token-for-doctor';
export const JOB_SCOPES = { actions: 'read', contents: 'write', issues: 'write', 'pull-requests': 'write' };

const loaded = await loadProfile(join(PROFILES_DIR, 'self-driving'));

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'oa-setup-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function policyText(policy = {}) {
  return JSON.stringify({ ci: { commands: ['make test'] }, ...policy });
}

/** The files of an installation. No test here runs its action, so its code is a stand-in unless `doctor` itself is to see it. */
export function installed(policy = {}, manifest = undefined, runtime = STAND_IN_RUNTIME) {
  const request = { loaded, compiler: ghActionsCompiler(() => runtime), version: VERSION };
  const dir = scratch();
  const plan = planInstall({ ...request, dir, policyText: policyText(policy) });
  applyInstall(diffInstall(plan, dir, {}), dir);
  const paths = [...plan.files.map(({ path }) => path), GENERATED_PATH];
  return {
    ...Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path))])),
    [POLICY_PATH]: policyText(policy),
    ...(manifest && { '.open-autonomy/provision.json': JSON.stringify(manifest) }),
  };
}

/** An installed repository that is not provisioned yet, and a proxy that trusts it. */
export async function world({
  policy,
  manifest,
  runtime,
  files = {},
  proxy: proxySettings,
  settings,
  ...options
} = {}) {
  const github = await startGitHub({ recordTraffic: true });
  onTestFinished(async () => {
    const unmodelled = github.unmodelled();
    await github.close();
    expect(unmodelled).toEqual([]);
  });
  const all = { ...installed(policy, manifest, runtime), Makefile: 'test:\n', ...files };
  const repo = await github.createRepository({
    owner: 'acme',
    name: 'app',
    organization: true,
    users: { owner: 'admin', writer: 'write' },
    settings: { actionsCanCreatePulls: false, ...settings },
    files: all,
    ...options,
  });
  const accessWith = (token) => ({
    octokit: createOctokit({ token, apiUrl: github.url }),
    repo: { owner: 'acme', repo: 'app' },
  });
  const admin = accessWith(github.token('owner'));
  const { data: info } = await admin.octokit.rest.repos.get(admin.repo);
  const proxy = await startProxy(
    readSettings({
      PORT: '0',
      DATABASE_URL: `file:${join(scratch(), 'ledger.db')}`,
      MODEL_PROXY_ADMIN_TOKEN: ADMIN_TOKEN,
      SHUTDOWN_GRACE_SECONDS: '0',
      ANTHROPIC_API_KEY: 'made-up',
      ANTHROPIC_BASE_URL: github.url,
      MODEL_PROXY_OIDC_ISSUER: github.oidcIssuer,
      MODEL_PROXY_TRUST: `acme@${info.owner.id}/app@${info.id}:${info.default_branch}`,
      ...proxySettings,
    }),
    { log() {} },
  );
  onTestFinished(() => proxy.close());
  const read = (path) => all[path] ?? undefined;
  const request = {
    installation: await loadInstallation(read),
    file: await findProvisionFile(read),
    proxyUrl: proxy.url,
  };
  const remote = { url: repo.cloneUrl, token: github.token('owner') };

  return {
    github,
    repo,
    proxy,
    request,
    admin,
    accessWith,
    remote,
    owner: repo.as('owner'),
    provision: (more = {}, access = admin) => provision(access, { ...request, ...more }),
    doctor: (more = {}) =>
      runPreflight({
        ...admin,
        repository: gitRepository({ remote, folder: scratch() }),
        log: gitLogStore({ remote, folder: scratch() }),
        compiler: { version: VERSION, runtime: STAND_IN_RUNTIME, workflows: compileWorkflows },
        proxyLogin: { url: proxy.url, adminToken: ADMIN_TOKEN },
        ...more,
      }),
    /** The built program, with the login of `owner`. */
    cli(args, cwd = scratch(), more = {}) {
      const env = {
        PATH: process.env.PATH,
        HOME: cwd,
        GH_HOST: github.url,
        GH_ENTERPRISE_TOKEN: remote.token,
        ...more,
      };
      return new Promise((resolve) =>
        execFile(
          process.execPath,
          [join(PACKAGE_ROOT, 'bin/open-autonomy.js'), ...args],
          { cwd, env },
          (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
        ),
      );
    },
  };
}

export async function ready(options) {
  const made = await world(options);
  expect((await made.provision()).failed).toEqual([]);
  return made;
}

export function having(wanted, { findings }) {
  return findings
    .filter(({ status }) => status === wanted)
    .map(({ check, message, fix }) => `${check}: ${message} ${fix ?? ''}`);
}
