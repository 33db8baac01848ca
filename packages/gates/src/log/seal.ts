import { digest } from '../text/digest.ts';
import { redactedJson } from '../text/redact.ts';
import { type DecisionRecord, type Draft, RECORD_SCHEMA } from './record.ts';

export interface Stamp {
  seq: number;
  runId: string;
  /** The job that decided, such as `developer/admit`. */
  actor: string;
  now: string;
  version: string;
  profile: string;
  secrets: string[];
}

/** Turns a draft into a record: complete, free of secrets, and named by its content. */
export function seal(draft: Draft, stamp: Stamp): DecisionRecord {
  const [stage, decision] = draft.kind.split('/');
  const type = draft.pr ? 'pull_request' : draft.issue ? 'issue' : 'repo';
  const content = {
    seq: stamp.seq,
    stage,
    decision,
    issue: draft.issue,
    pr: draft.pr ?? null,
    run_id: stamp.runId,
    actor: draft.actor ?? stamp.actor,
    agent: draft.agent ?? null,
    risk: draft.risk ?? null,
    subject: { type, number: draft.pr ?? draft.issue, head_sha: draft.head ?? null },
    attempt: draft.attempt ?? null,
    reason: draft.reason,
    failure_signature: draft.signature ?? null,
    supersedes: draft.supersedes ?? [],
    evidence: draft.evidence ?? [],
    next_action: draft.next ?? null,
    created_at: stamp.now,
    version: stamp.version,
    profile: stamp.profile,
    detail: draft.detail ?? {},
    effects: draft.effects ?? [],
  };
  const json = redactedJson(content, stamp.secrets);
  return { schema: RECORD_SCHEMA, id: digest(json), ...JSON.parse(json) };
}

/** Whether the record still says what it said when it was sealed. */
export function isIntact({ schema: _schema, id, ...content }: DecisionRecord): boolean {
  return digest(JSON.stringify(content)) === id;
}
