import { about, aboutChange, findLast, type History, ofKind } from '../log/history.ts';
import { isIntact } from '../log/seal.ts';
import type { Roadmap } from '../planning/roadmap.ts';

export interface RoadmapProof {
  item: string;
  gate: string | undefined;
  /** `unproven`: the roadmap calls it done, and the log does not show that. */
  state: 'proven' | 'open' | 'unproven';
  issue: number | undefined;
  /** The ids of the merge, checks and review records. */
  evidence: string[];
}

/** A merge counts only with passing checks that name a check, and a passing review, both of the merged commit. */
function evidenceIn(history: History): string[] {
  const merged = findLast(history, 'merge_gate/merged');
  const onHead = about(history, merged?.subject.head_sha ?? '');
  const checks = findLast(onHead, 'ci/passed');
  const review = findLast(aboutChange(history, merged?.subject.head_sha ?? ''), 'review/pass');
  const records = merged && checks?.detail.checks.length && review ? [merged, checks, review] : [];
  return records.every(isIntact) ? records.map(({ id }) => id) : [];
}

export function proofAudit(roadmap: Roadmap, records: History): RoadmapProof[] {
  const planned = ofKind(records, 'plan').filter(({ issue }) => issue !== null);
  return roadmap.items.map(({ id, proofGate, status }) => {
    const issue = planned.findLast(({ detail }) => detail.roadmap_item === id)?.issue ?? undefined;
    const evidence = evidenceIn(records.filter((record) => record.issue === issue));
    const state = evidence.length > 0 ? 'proven' : status === 'done' ? 'unproven' : 'open';
    return { item: id, gate: proofGate, state, issue, evidence };
  });
}
