import type { AlertKind } from '@open-autonomy/core';
import type { Alert } from '../facts.ts';
import type { Draft } from '../log/record.ts';
import type { World } from '../situation.ts';
import { codeBlock, oneLine, paragraphs } from '../text/format.ts';
import { closeFinding, FINDING_MARKER, type FoundWork, findingWrites } from './findings.ts';

/** Each open security alert has one issue. */

const NAMES: Record<AlertKind, string> = { dependabot: 'Dependabot', code_scanning: 'Code scanning' };

/**
 * The issue for an alert. An alert without details is left to people: no agent could work from it, and a fix in the
 * open would disclose them.
 */
function toFinding({ kind, number, url, details }: Alert): FoundWork {
  const name = `${NAMES[kind]} alert ${number}`;
  const closing = 'This issue closes when the alert does.';
  if (!details)
    return {
      marker: `alert:${kind}:${number}`,
      title: `${name} needs a maintainer`,
      body: `Maintainers can read it at ${url}\n\n${closing}`,
      labels: ['security'],
    };
  const body = paragraphs(url, codeBlock(details.facts.join('\n')), closing);
  return {
    marker: `${FINDING_MARKER}${kind}:${number}`,
    title: oneLine(`${name}: ${details.title}`, 200),
    body,
    labels: ['security'],
  };
}

/** Files an issue for an alert. Undefined when the alert has one, or the day's limit on findings is reached. */
export function alertDraft(world: World, alert: Alert): Draft | undefined {
  const finding = toFinding(alert);
  const effects = world.index.findings[finding.marker] === undefined ? findingWrites(world, finding) : [];
  return effects.length > 0
    ? { kind: 'run/effects', issue: null, reason: `${NAMES[alert.kind]} alert ${alert.number} gets an issue.`, effects }
    : undefined;
}

export function closedAlertDrafts(world: World, kind: AlertKind, open: readonly Alert[]): Draft[] {
  return Object.keys(world.index.findings)
    .filter((marker) => marker.split(':')[1] === kind && !open.some(({ number }) => marker.endsWith(`:${number}`)))
    .flatMap((marker) => closeFinding(world, marker, 'The alert is no longer open.'));
}
