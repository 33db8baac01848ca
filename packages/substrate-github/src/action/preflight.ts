import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as core from '@actions/core';
import { variableOf } from '@open-autonomy/core';
import { oneLine } from '@open-autonomy/gates';
import {
  createOctokit,
  defaultBranchOf,
  githubHost,
  publishPreflight,
  reportAsMarkdown,
  runPreflight,
  verdictOf,
} from '@open-autonomy/host-github';
import { gitLogStore, gitRepository } from '@open-autonomy/runtime';
import { compileWorkflows } from '../compile/compiler.ts';
import { checkRelease } from './release-check.ts';

/** It loads the installation itself, because a broken one is among the things that it reports. */
export async function preflight(): Promise<void> {
  const {
    GITHUB_REPOSITORY: fullName = '',
    GITHUB_SERVER_URL: serverUrl = '',
    GITHUB_API_URL: apiUrl = '',
  } = process.env;
  const { GITHUB_RUN_ID: runId, RUNNER_TEMP: temp = '', AUTONOMY_UPGRADE_TOKEN: upgradeToken } = process.env;
  const [owner = '', name = ''] = fullName.split('/');
  const repo = { owner, repo: name };
  const token = core.getInput('token', { required: true });
  const variables: Record<string, string> = JSON.parse(core.getInput('variables') || '{}');
  const octokit = createOctokit({ token, apiUrl });
  const remote = { url: `${serverUrl}/${fullName}.git`, token };

  const report = await runPreflight({
    octokit,
    repo,
    variables,
    repository: gitRepository({ remote, folder: join(temp, 'repository') }),
    log: gitLogStore({ remote, folder: join(temp, 'log') }),
    compiler: { workflows: compileWorkflows },
    proxyLogin: { idToken: (audience) => core.getIDToken(audience) },
  });
  for (const { status, check, message, fix = '' } of report.findings) {
    // On one line, so that quoted text cannot start a workflow command.
    const line = oneLine(`${status} ${check}: ${message} ${fix}`, 2000);
    (status === 'fail' ? core.error : core.info)(line);
  }
  const markdown = reportAsMarkdown(report);
  const folder = join(temp, 'preflight');
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'report.json'), `${JSON.stringify(report, null, 2)}\n`);
  await writeFile(join(folder, 'report.md'), markdown);
  await core.summary.addRaw(markdown).write();
  (report.ready ? core.info : core.setFailed)(verdictOf(report));

  const host = githubHost({ octokit, repo, defaultBranch: await defaultBranchOf(octokit, repo) });
  core.info(await publishPreflight(host, report, `${serverUrl}/${fullName}/actions/runs/${runId}`));
  if (report.version === null) return;
  const upgrade = upgradeToken ? { token: upgradeToken, repository: fullName, serverUrl, apiUrl } : undefined;
  const releaseUrl = variableOf(variables, 'AUTONOMY_RELEASE_URL');
  core.info(await checkRelease({ host, installed: report.version, releaseUrl, upgrade }));
}
