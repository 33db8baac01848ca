import { join } from 'node:path';
import { styleText } from 'node:util';
import { folderReader, GENERATED_PATH, printable, readGeneratedList } from '@open-autonomy/core';
import { gitLogStore, gitRepository } from '@open-autonomy/git';
import {
  describeVerdict,
  type PreflightReport,
  runPreflight,
  type SetupFinding,
  withGitHub,
} from '@open-autonomy/host-github';
import { VERSION } from '@open-autonomy/install/package-files';
import { hasProgram } from '@open-autonomy/install/programs';
import { readWorkingInstallation } from '@open-autonomy/install/working-policy';
import { compileWorkflows } from '@open-autonomy/substrate-github';
import { runnerToolFindings } from '../knowledge/tools.ts';
import { indent } from '../terminal/output.ts';
import { examineLocal } from './local-doctor.ts';

export interface DoctorFlags {
  repo?: string;
  json?: boolean;
}

const COLOURS = { pass: 'green', fail: 'red', skip: 'yellow' } as const;

export function examineGitHub(dir: string, given: string | undefined): Promise<PreflightReport> {
  const { MODEL_PROXY_URL: url, MODEL_PROXY_ADMIN_TOKEN: adminToken } = process.env;
  return withGitHub({ repo: given, dir }, ({ octokit, repo, remote }, scratch) =>
    runPreflight({
      octokit,
      repo,
      repository: gitRepository({ remote, folder: join(scratch, 'repository') }),
      log: gitLogStore({ remote, folder: join(scratch, 'log') }),
      compiler: { version: VERSION, workflows: compileWorkflows },
      hasProgram,
      proxyLogin: url && adminToken ? { url, adminToken } : undefined,
    }),
  );
}

async function examine(dir: string, repo: string | undefined): Promise<PreflightReport> {
  const list = repo === undefined ? folderReader(dir)(GENERATED_PATH) : undefined;
  const substrate = list && readGeneratedList(list).substrate;
  if (substrate === 'local') return examineLocal(dir);
  const report = await examineGitHub(dir, repo);
  const installation = list && (await readWorkingInstallation(dir).catch(() => undefined));
  const findings = installation ? runnerToolFindings(installation.policy) : [];
  return { ...report, findings: [...report.findings, ...findings] };
}

export function describeReport(report: PreflightReport): string {
  const width = Math.max(...report.findings.map(({ check }) => check.length));
  const line = ({ status, check, message, fix }: SetupFinding): string => {
    const text = printable(fix ? `${message}\n${status === 'fail' ? 'fix' : 'tip'}: ${fix}` : message);
    const label = styleText(COLOURS[status], status === 'fail' ? 'FAIL' : status);
    return `${label}  ${check.padEnd(width)}  ${indent(text, ' '.repeat(width + 8)).trimStart()}`;
  };
  // Failures come last, where the eye is when the output ends.
  const ordered = report.findings.toSorted((a, b) => Number(a.status === 'fail') - Number(b.status === 'fail'));
  const heading = `${report.repository}${report.commit ? ` at ${report.commit.slice(0, 7)}` : ''}`;
  return [
    heading,
    '',
    ...ordered.map(line),
    '',
    ...(report.paused ? [report.paused] : []),
    describeVerdict(report),
  ].join('\n');
}

export async function runDoctor(dir: string, { repo, json }: DoctorFlags): Promise<void> {
  const report = await examine(dir, repo);
  console.log(json ? JSON.stringify(report, null, 2) : describeReport(report));
  if (!report.ready) process.exitCode = 1;
}
