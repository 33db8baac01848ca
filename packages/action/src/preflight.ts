import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readVariable } from '@open-autonomy/core';
import { oneLine } from '@open-autonomy/gates';
import { gitLogStore, gitRepository } from '@open-autonomy/git';
import { type GitHubRepository, githubHost } from '@open-autonomy/host-github';
import { describeVerdict, publishPreflight, reportAsMarkdown } from '@open-autonomy/setup/doctor/notice';
import { runPreflight } from '@open-autonomy/setup/doctor/preflight';
import { compileWorkflows } from '@open-autonomy/substrate-github/compile';
import { variables } from './inputs.ts';
import type { JobLog } from './job-log.ts';
import { checkRelease } from './release-check.ts';
import { environment, type Toolkit } from './toolkit.ts';

/** The preflight step. It loads the installation itself, because a broken one is among the things that it reports. */
export async function preflight(kit: Toolkit, github: GitHubRepository, say: JobLog['say']): Promise<void> {
  const [serverUrl, apiUrl] = [kit.context.serverUrl, kit.context.apiUrl];
  const runId = kit.context.runId;
  const repository = environment(kit, 'GITHUB_REPOSITORY');
  const remote = { url: `${serverUrl}/${repository}.git`, token: kit.getInput('token') };
  const cache = mkdtempSync(join(environment(kit, 'RUNNER_TEMP'), 'open-autonomy-'));
  const report = await runPreflight({
    ...github,
    jobVariables: variables(kit),
    repository: gitRepository({ remote, folder: join(cache, 'repository') }),
    log: gitLogStore({ remote, folder: join(cache, 'log') }),
    compiler: { workflows: compileWorkflows },
    proxyLogin: { idToken: kit.getIDToken },
  });
  for (const { status, check, message, fix = '' } of report.findings) {
    say(oneLine(`${status} ${check}: ${message} ${fix}`, 2000));
  }
  say(describeVerdict(report));
  if (!report.ready) kit.setFailed(describeVerdict(report));

  const folder = join(environment(kit, 'RUNNER_TEMP'), 'preflight');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'report.json'), `${JSON.stringify(report, null, 2)}\n`);
  writeFileSync(join(folder, 'report.md'), reportAsMarkdown(report));

  const host = githubHost(github);
  say(await publishPreflight(host, report, `${serverUrl}/${repository}/actions/runs/${runId}`));
  if (report.version === null) return;
  const token = kit.env.AUTONOMY_UPGRADE_TOKEN;
  const upgrade = token ? { token, repository, serverUrl, apiUrl } : undefined;
  const releaseUrl = readVariable(variables(kit), 'AUTONOMY_RELEASE_URL');
  say(await checkRelease({ host, installed: report.version, releaseUrl, upgrade }));
}
