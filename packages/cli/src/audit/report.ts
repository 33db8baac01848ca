import { UserError } from '@open-autonomy/core';
import {
  auditIndex,
  buildReport,
  MINUTES_A_DAY,
  minutesBefore,
  proofAudit,
  readRoadmap,
  reportText,
} from '@open-autonomy/gates';
import { columns, show } from '../terminal/output.ts';
import { type AuditFlags, type Trail, withTrail } from './trail.ts';

export interface ReportFlags extends AuditFlags {
  days: number;
  proof?: boolean;
  index?: boolean;
}

async function showProofs(trail: Trail, flags: ReportFlags): Promise<void> {
  const path = (await trail.installation()).profile.documents.roadmap;
  const text = await trail.readFile(path);
  if (text === undefined)
    throw new UserError(`${trail.name} has no ${path} on its default branch, so there is nothing to prove.`);
  const proofs = proofAudit(readRoadmap(path, text), trail.records);
  const rows = proofs.map(({ item, gate, state, issue, evidence }) => [
    item,
    gate ?? '-',
    state,
    issue ? `#${issue}` : '-',
    evidence.join(' ') || '-',
  ]);
  show(flags, { repository: trail.name, proofs }, () =>
    rows.length > 0
      ? columns([['ITEM', 'GATE', 'STATE', 'ISSUE', 'RECORDS'], ...rows]).join('\n')
      : 'The roadmap has no items.',
  );
  if (proofs.some(({ state }) => state === 'unproven')) process.exitCode = 1;
}

export function runReport(flags: ReportFlags): Promise<void> {
  return withTrail(flags, async (trail) => {
    const { records, index, now } = trail;
    if (flags.proof) return showProofs(trail, flags);
    if (flags.index) return show({ json: true }, auditIndex(records), () => '');
    const report = buildReport(records, index, minutesBefore(now, flags.days * MINUTES_A_DAY), now);
    show(flags, { repository: trail.name, ...report }, () => reportText(report).replaceAll('**', ''));
  });
}
