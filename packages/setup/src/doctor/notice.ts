import { PREFLIGHT_WORKFLOW } from '@open-autonomy/core';
import {
  clip,
  codeBlock,
  digest,
  hasLabel,
  type Item,
  inertMarkdown,
  LABEL,
  paragraphs,
  readMarker,
  withMarker,
} from '@open-autonomy/gates';
import type { CodeHost } from '@open-autonomy/runtime';
import type { SetupFinding } from './finding.ts';
import type { PreflightReport } from './preflight.ts';

const MARKER_PREFIX = 'preflight:';
const TITLE = 'Agents are paused: the preflight check failed';
const HEADINGS = { fail: 'Failed', skip: 'Not checked', pass: 'Passed' } as const;

export function describeVerdict({ ready, findings }: PreflightReport): string {
  const count = (wanted: string): number => findings.filter(({ status }) => status === wanted).length;
  return `${ready ? 'Ready' : 'Not ready'}: ${count('pass')} passed, ${count('fail')} failed, ${count('skip')} skipped.`;
}

/**
 * One finding in the issue. Its message may quote a file, a label or the proxy, so it must not ping anyone or link an
 * issue.
 */
function entry({ check, message, fix }: SetupFinding): string {
  const text = clip(message, 3000);
  const parts = [
    text.includes('\n') ? `\n${codeBlock(text)}` : inertMarkdown(text),
    ...(fix ? [inertMarkdown(fix)] : []),
  ];
  return `- **${check}**: ${parts.join('\n')}`.replaceAll('\n', '\n  ');
}

export function reportAsMarkdown(report: PreflightReport): string {
  const sections = Object.entries(HEADINGS).map(([status, heading]) => {
    const entries = report.findings.filter((finding) => finding.status === status).map(entry);
    return entries.length > 0 && paragraphs(`### ${heading}`, entries.join('\n'));
  });
  return `${paragraphs('## Preflight', describeVerdict(report), report.paused ?? false, ...sections)}\n`;
}

/** The issues of failed runs that are still open, or that were closed by hand and still pause the repository. */
export async function preflightIssues(host: Pick<CodeHost, 'self' | 'items'>): Promise<Item[]> {
  const creator = host.self.login;
  const [open, labelled] = await Promise.all([
    host.items({ state: 'open', creator }),
    host.items({ state: 'all', creator, label: LABEL.repoPaused }),
  ]);
  const all = [...open, ...labelled.filter(({ state }) => state === 'closed')];
  return all.filter(({ body }) => readMarker(body)?.startsWith(MARKER_PREFIX));
}

async function retire(host: CodeHost, issues: Item[], why: string): Promise<void> {
  for (const { number, state } of issues) {
    await host.removeLabel(number, LABEL.repoPaused);
    await host.comment(number, `${why}, so this issue no longer pauses the agents.`);
    if (state === 'open') await host.closeItem(number, 'completed');
  }
}

/**
 * Keeps one issue that lists the failures. Its label pauses the repository, which every job already honours.
 * An outage neither starts that pause nor ends it. Says what was done.
 */
export async function publishPreflight(host: CodeHost, report: PreflightReport, runUrl: string): Promise<string> {
  const faults = report.findings.filter(({ status, transient }) => status === 'fail' && !transient);
  const issues = await preflightIssues(host);
  if (faults.length === 0) {
    if (issues.length === 0 || !report.ready) return 'Nothing was paused or resumed.';
    await retire(host, issues, `The [preflight check](${runUrl}) passes`);
    return `Ended the pause of issue ${issues.map(({ number }) => number).join(' and ')}.`;
  }

  const marker = MARKER_PREFIX + digest(...faults.map(({ message }) => message));
  const body = withMarker(
    marker,
    paragraphs(
      `The [preflight check](${runUrl}) found these faults. No agent starts while this issue has the label \`${LABEL.repoPaused}\`.`,
      clip(faults.map(entry).join('\n'), 60_000),
      `When they are fixed, run \`gh workflow run ${PREFLIGHT_WORKFLOW} --repo ${report.repository}\`, which closes this issue. To go on despite them, remove the label.`,
    ),
  );
  const issue = issues.find(({ state }) => state === 'open');
  if (!issue) {
    const number = await host.createIssue({ title: TITLE, body, labels: [LABEL.repoPaused] });
    await retire(host, issues, `#${number} lists the present faults`);
    return `Opened issue ${number}, which pauses the agents.`;
  }
  // Leave the issue alone while the faults are the same. A maintainer who removed the label has accepted these, and no
  // others.
  if (readMarker(issue.body) === marker) return `Issue ${issue.number} already lists these faults.`;
  if (!hasLabel(issue.labels, LABEL.repoPaused)) await host.addLabels(issue.number, [LABEL.repoPaused]);
  await host.editItem(issue.number, { body });
  return `Updated issue ${issue.number}, which pauses the agents.`;
}
