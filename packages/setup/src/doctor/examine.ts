import { join } from 'node:path';
import { folderReader, GENERATED_PATH, readGeneratedList } from '@open-autonomy/core';
import { gitLogStore, gitRepository } from '@open-autonomy/git';
import { withGitHub } from '@open-autonomy/host-github';
import { openRuntime, VERSION } from '@open-autonomy/install/package-files';
import { hasProgram } from '@open-autonomy/install/programs';
import { readWorkingInstallation } from '@open-autonomy/install/working-policy';
import { compileWorkflows } from '@open-autonomy/substrate-github';
import { examineLocal } from './local.ts';
import { type PreflightReport, runPreflight } from './preflight.ts';
import { runnerToolFindings } from './tools.ts';

export function examineGitHub(dir: string, given: string | undefined): Promise<PreflightReport> {
  const { MODEL_PROXY_URL: url, MODEL_PROXY_ADMIN_TOKEN: adminToken } = process.env;
  return withGitHub({ repo: given, dir }, ({ octokit, repo, remote }, scratch) =>
    runPreflight({
      octokit,
      repo,
      repository: gitRepository({ remote, folder: join(scratch, 'repository') }),
      log: gitLogStore({ remote, folder: join(scratch, 'log') }),
      compiler: { version: VERSION, runtime: openRuntime(), workflows: compileWorkflows },
      hasProgram,
      proxyLogin: url && adminToken ? { url, adminToken } : undefined,
    }),
  );
}

export async function examine(dir: string, repo: string | undefined): Promise<PreflightReport> {
  const list = repo === undefined ? folderReader(dir)(GENERATED_PATH) : undefined;
  const substrate = list && readGeneratedList(list).substrate;
  if (substrate === 'local') return examineLocal(dir);
  const report = await examineGitHub(dir, repo);
  const installation = list && (await readWorkingInstallation(dir).catch(() => undefined));
  const findings = installation ? runnerToolFindings(installation.policy) : [];
  return { ...report, findings: [...report.findings, ...findings] };
}
