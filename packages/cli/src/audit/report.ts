import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { POLICY_PATH, UserError } from '@open-autonomy/core';
import { renderFigures } from '@open-autonomy/dashboard/figures';
import { readPageFile } from '@open-autonomy/dashboard/render';
import {
  auditIndex,
  buildReport,
  EARNED,
  FATES,
  FIGURES_KINDS,
  type History,
  LASTING_KINDS,
  MINUTES_A_DAY,
  measureFigures,
  measureTrust,
  minutesBefore,
  paragraphs,
  proofAudit,
  readRoadmap,
  reportText,
} from '@open-autonomy/gates';
import { type AuditFlags, type Trail, timeAfter, withTrail } from '@open-autonomy/operator/audit/trail';
import { pageRenderer, renderDocument } from '@open-autonomy/pages';
import { TEMPLATES } from '../generated/templates.ts';
import { columns, indent, print, show } from '../terminal/output.ts';
import { prepareReport } from '../terminal/report-file.ts';

export interface ReportFlags extends AuditFlags {
  days: number;
  proof?: boolean;
  index?: boolean;
  trust?: boolean;
  html?: string;
}

async function showProofs(trail: Trail, records: History, flags: ReportFlags): Promise<void> {
  const path = (await trail.installation()).profile.documents.roadmap;
  const text = await trail.readFile(path);
  if (text === undefined)
    throw new UserError(`${trail.name} has no ${path} on its default branch, so there is nothing to prove.`);
  const proofs = proofAudit(readRoadmap(path, text), records);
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

async function showTrust(trail: Trail, records: History, flags: ReportFlags): Promise<void> {
  const trust = measureTrust(records, await trail.reverts(records));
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

async function writePage({ name, index, reverts }: Trail, records: History, file: string, days: number): Promise<void> {
  const figures = renderFigures(measureFigures(records, index, await reverts(records), timeAfter(records), days));
  const body = pageRenderer(TEMPLATES)('report', { name: basename(name), figures });
  writeFileSync(
    file,
    renderDocument({ title: `Report on ${basename(name)}`, body, style: readPageFile('dashboard.css') }),
  );
  print(`Wrote ${file}.`);
}

export function runReport(flags: ReportFlags): Promise<void> {
  if (flags.html) prepareReport(flags.html);
  return withTrail(flags, async (trail) => {
    const since = minutesBefore(new Date().toISOString(), flags.days * MINUTES_A_DAY);
    const kinds = flags.html || flags.trust ? FIGURES_KINDS : LASTING_KINDS;
    const records = await (flags.proof || flags.index ? trail.archive.all() : trail.archive.select(kinds, since));
    const now = timeAfter(records);
    if (flags.html) return writePage(trail, records, flags.html, flags.days);
    if (flags.proof) return showProofs(trail, records, flags);
    if (flags.trust) return showTrust(trail, records, flags);
    if (flags.index) return show({ json: true }, auditIndex(records), () => '');
    const report = buildReport(
      records,
      trail.index,
      minutesBefore(now, flags.days * MINUTES_A_DAY),
      now,
      await trail.reverts(records),
    );
    report.pauses = (await trail.pauses()) ?? report.pauses;
    show(flags, { repository: trail.name, ...report }, () => reportText(report).replaceAll('**', ''));
  });
}
