import { POLICY_PATH, UserError } from '@open-autonomy/core';
import {
  auditIndex,
  buildReport,
  EARNED,
  FATES,
  MINUTES_A_DAY,
  measureTrust,
  minutesBefore,
  paragraphs,
  proofAudit,
  readRoadmap,
  reportText,
} from '@open-autonomy/gates';
import { columns, indent, show } from '../terminal/output.ts';
import { type AuditFlags, type Trail, withTrail } from './trail.ts';

export interface ReportFlags extends AuditFlags {
  days: number;
  proof?: boolean;
  index?: boolean;
  trust?: boolean;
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

async function showTrust(trail: Trail, flags: ReportFlags): Promise<void> {
  const trust = measureTrust(trail.records, await trail.reverts());
  const paths = trust.supported_paths;
  const policy =
    paths.length > 0 ? `autonomy:\n  level: auto-merge\n  auto_merge_paths: ${JSON.stringify(paths)}` : null;
  const rule = `${EARNED.merges} proposals merged unchanged, which are ${EARNED.share * 100}% of all, and no revert`;
  const rows = trust.folders.map((counts) => [counts.folder, ...FATES.map((fate) => String(counts[fate]))]);
  show(flags, { repository: trail.name, ...trust, policy }, () =>
    paragraphs(
      rows.length > 0
        ? columns([['FOLDER', 'MERGED UNCHANGED', 'MENDED BY A PERSON', 'CLOSED', 'REVERTED'], ...rows]).join('\n')
        : 'No proposal has been merged or closed yet.',
      policy
        ? `These folders have at least ${rule}. If you agree, put this in ${POLICY_PATH}:\n\n${indent(policy)}`
        : `No folder supports unattended merges yet. That takes ${rule}.`,
    ),
  );
}

export function runReport(flags: ReportFlags): Promise<void> {
  return withTrail(flags, async (trail) => {
    const { records, index, now } = trail;
    if (flags.proof) return showProofs(trail, flags);
    if (flags.trust) return showTrust(trail, flags);
    if (flags.index) return show({ json: true }, auditIndex(records), () => '');
    const report = buildReport(
      records,
      index,
      minutesBefore(now, flags.days * MINUTES_A_DAY),
      now,
      await trail.reverts(),
    );
    show(flags, { repository: trail.name, ...report }, () => reportText(report).replaceAll('**', ''));
  });
}
