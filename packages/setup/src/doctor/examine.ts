import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  folderReader,
  GENERATED_PATH,
  listModels,
  loadInstallation,
  POLICY_PATH,
  readGeneratedList,
  UserError,
} from '@open-autonomy/core';
import { gitLogStore, gitRepository } from '@open-autonomy/git';
import { withGitHub } from '@open-autonomy/host-github';
import { openRuntime, VERSION } from '@open-autonomy/install/package-files';
import { hasProgram } from '@open-autonomy/install/programs';
import { readWorkingInstallation } from '@open-autonomy/install/working-policy';
import { compileWorkflows } from '@open-autonomy/substrate-github';
import { checkCiChanges } from './ci-changes.ts';
import { checkChecks } from './configuration.ts';
import { checkControlFiles, checkDrift } from './files.ts';
import { attempt, failed } from './finding.ts';
import { examineLocal } from './local.ts';
import { type PreflightReport, runPreflight, toReport } from './preflight.ts';
import { checkPrice } from './prices.ts';
import { checkRuntime } from './runtime.ts';
import type { Subject } from './subject.ts';
import { runnerToolFindings } from './tools.ts';

const compiler = (): Subject['compiler'] => ({ version: VERSION, runtime: openRuntime(), workflows: compileWorkflows });

export function examineGitHub(dir: string, given: string | undefined): Promise<PreflightReport> {
  const { MODEL_PROXY_URL: url, MODEL_PROXY_ADMIN_TOKEN: adminToken } = process.env;
  return withGitHub({ repo: given, dir }, ({ octokit, repo, remote }, scratch) =>
    runPreflight({
      octokit,
      repo,
      repository: gitRepository({ remote, folder: join(scratch, 'repository') }),
      log: gitLogStore({ remote, folder: join(scratch, 'log') }),
      compiler: compiler(),
      hasProgram,
      proxyLogin: url && adminToken ? { url, adminToken } : undefined,
    }),
  );
}

/** The checks that need no GitHub, on the working tree. `cause` is why it cannot be asked. */
async function examineFolder(dir: string, cause: UserError): Promise<PreflightReport> {
  const read = async (path: string): Promise<Buffer | undefined> => {
    const content = folderReader(dir)(path);
    return content === undefined ? undefined : Buffer.from(content);
  };
  const readFiles = async (_: string, [folder = '']: string[]): Promise<Map<string, Buffer>> => {
    const names = existsSync(join(dir, folder))
      ? readdirSync(join(dir, folder), { recursive: true, encoding: 'utf8' })
      : [];
    const paths = names.map((name) => `${folder}/${name}`).filter((path) => statSync(join(dir, path)).isFile());
    return new Map(paths.map((path) => [path, readFileSync(join(dir, path))]));
  };
  const findings = await attempt('installation', async () => {
    const subject = {
      read,
      installation: await loadInstallation(read),
      hasProgram,
      compiler: compiler(),
      tip: '',
      repository: { readFiles },
    };
    const checks = { files: checkControlFiles, drift: checkDrift, runtime: checkRuntime, checks: checkChecks };
    return (
      await Promise.all(Object.entries(checks).map(([name, check]) => attempt(name, () => check(subject))))
    ).flat();
  });
  const fix = 'The checks above read only the working tree. The others need GitHub.';
  return toReport(resolve(dir), [...findings, failed('github', cause.message, fix)]);
}

export async function examine(dir: string, repo: string | undefined): Promise<PreflightReport> {
  const list = repo === undefined ? folderReader(dir)(GENERATED_PATH) : undefined;
  const substrate = list && readGeneratedList(list).substrate;
  const report =
    substrate === 'local'
      ? await examineLocal(dir)
      : await examineGitHub(dir, repo).catch((error: unknown) => {
          if (!list || !(error instanceof UserError)) throw error;
          return examineFolder(dir, error);
        });
  const installation = list && (await readWorkingInstallation(dir).catch(() => undefined));
  const isMeteredInJob = substrate === 'gh-actions' && installation?.policy['gh-actions'].model_access !== 'proxy';
  const prices = (installation && isMeteredInJob ? listModels(installation) : []).map((model) =>
    checkPrice(model, `Check its name, or set \`model.price\` in ${POLICY_PATH}.`),
  );
  const more = [
    ...prices.filter(({ status }) => status === 'fail'),
    ...(installation && substrate === 'gh-actions' ? runnerToolFindings(installation.policy) : []),
    ...(installation ? await checkCiChanges(dir, installation.policy) : []),
  ];
  return toReport(report.repository, [...report.findings, ...more], report);
}
