import type { BareRepository } from './bare-repository.ts';

export const LOG_BRANCH = 'agent-sessions';

const RECORD_PATH = /^agent-sessions\/[^/]+\/decisions\/[^/]+\.json$/;

/** The part of a `volter.agent.decision.v1` record that the driver reads. */
export interface Decision {
  seq: number;
  stage: string;
  decision: string;
  issue: number | null;
  pr: number | null;
  run_id: string;
  actor: string;
  agent: string | null;
  risk: string | null;
  subject: { head_sha: string | null };
  reason: string;
  evidence: string[];
  next_action?: string | null;
  created_at: string;
  detail: { ends?: string; ending?: string; meter?: string; spend?: { usd_cents: number } };
}

export function toKind({ stage, decision }: Decision): string {
  return `${stage}/${decision}`;
}

/** Whether the record has this stage, or this `stage/decision`. */
export function isKind(record: Decision, kind: string): boolean {
  return kind === record.stage || kind === toKind(record);
}

/** Reads the log at any of its commits. A record's file never changes, so each is parsed once. */
export function decisionReader(git: BareRepository): (commit: string | undefined) => Decision[] {
  const parsed = new Map<string, Decision>();
  const listings = new Map<string, string>();
  return (commit) => {
    if (commit === undefined) return [];
    const listing = listings.get(commit) ?? git.text('ls-tree', '-rz', commit);
    listings.set(commit, listing);
    const blobs = listing
      .split('\0')
      .map((entry) => entry.split(/[ \t]/))
      .flatMap(([, , blob = '', path = '']) => (RECORD_PATH.test(path) ? [blob] : []));
    const unread = blobs.filter((blob) => !parsed.has(blob));
    for (const [index, content] of git.objects(unread).entries()) parsed.set(unread[index] as string, parse(content));
    return blobs.map((blob) => parsed.get(blob) as Decision).sort((one, other) => one.seq - other.seq);
  };
}

/** Parses a record. A scenario may damage the log on purpose, and the damage then shows as a record of its own. */
function parse(content: Buffer | undefined): Decision {
  const damaged: Decision = {
    seq: 0,
    stage: 'unreadable',
    decision: 'unreadable',
    issue: null,
    pr: null,
    run_id: '',
    actor: '',
    agent: null,
    evidence: [],
    detail: {},
    risk: null,
    subject: { head_sha: null },
    reason: String(content),
    created_at: '',
  };
  try {
    const record = JSON.parse(String(content));
    return record.subject && record.stage ? record : damaged;
  } catch {
    return damaged;
  }
}
