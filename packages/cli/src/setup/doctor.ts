import { styleText } from 'node:util';
import { printable } from '@open-autonomy/core';
import { examine } from '@open-autonomy/setup/doctor/examine';
import type { SetupFinding } from '@open-autonomy/setup/doctor/finding';
import { describeVerdict } from '@open-autonomy/setup/doctor/notice';
import type { PreflightReport } from '@open-autonomy/setup/doctor/preflight';
import { indent } from '../terminal/output.ts';

export interface DoctorFlags {
  repo?: string;
  json?: boolean;
}

const COLOURS = { pass: 'green', fail: 'red', skip: 'yellow' } as const;

export function describeFindings(findings: readonly SetupFinding[]): string[] {
  const width = Math.max(...findings.map(({ check }) => check.length));
  const line = ({ status, check, message, fix }: SetupFinding): string => {
    const text = printable(fix ? `${message}\n${status === 'fail' ? 'fix' : 'tip'}: ${fix}` : message);
    const label = styleText(COLOURS[status], status === 'fail' ? 'FAIL' : status);
    return `${label}  ${check.padEnd(width)}  ${indent(text, ' '.repeat(width + 8)).trimStart()}`;
  };
  // Failures come last, where the eye is when the output ends.
  return findings.toSorted((a, b) => Number(a.status === 'fail') - Number(b.status === 'fail')).map(line);
}

export function describeReport(report: PreflightReport): string {
  const heading = `${report.repository}${report.commit ? ` at ${report.commit.slice(0, 7)}` : ''}`;
  return [
    heading,
    '',
    ...describeFindings(report.findings),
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
