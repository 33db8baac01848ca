import {
  anyText,
  checked,
  having,
  list,
  type Mapping,
  natural,
  oneOf,
  orNull,
  positive,
  type Static,
  type TSchema,
  Type,
  valueAt,
} from '@open-autonomy/core';
import type { Write } from '../writes/write.ts';
import { KINDS, RISKS, type Risk } from './kinds.ts';

export const RECORD_SCHEMA = 'volter.agent.decision.v1';

const ATTEMPT = having({ kind: Type.Literal('develop'), index: natural, max: natural });
export type Attempt = Static<typeof ATTEMPT>;

/** What every record has. */
const ENVELOPE = having({
  schema: Type.Literal(RECORD_SCHEMA),
  id: anyText,
  /** Its position in the whole log, from 1. */
  seq: positive,
  issue: orNull(natural),
  pr: orNull(natural),
  run_id: anyText,
  actor: anyText,
  agent: orNull(anyText),
  risk: Type.Unsafe<Risk | null>({ enum: [...RISKS, null] }),
  subject: having({ type: oneOf('issue', 'pull_request', 'repo'), number: orNull(natural), head_sha: orNull(anyText) }),
  attempt: orNull(ATTEMPT),
  reason: anyText,
  failure_signature: orNull(anyText),
  supersedes: list(anyText),
  evidence: list(anyText),
  next_action: orNull(anyText),
  created_at: anyText,
  version: anyText,
  profile: anyText,
  effects: list(Type.Unsafe<Write>(having({ type: anyText }))),
});

type Kinds = typeof KINDS;
export type Stage = keyof Kinds;

/** One member for each kind. */
type Variant = {
  [S in Stage]: {
    [D in keyof Kinds[S] & string]: { kind: `${S}/${D}`; stage: S; decision: D; detail: Static<Kinds[S][D] & TSchema> };
  }[keyof Kinds[S] & string];
}[Stage];

/** A stage and one of its decisions, such as `ci/passed`. */
export type Kind = Variant['kind'];

type Select<K, V = Variant> = V extends Variant ? (K extends V['kind'] | V['stage'] ? V : never) : never;

/** A record of one of these kinds or stages. */
export type DecisionRecord<K extends Kind | Stage = Kind> =
  Select<K> extends infer V ? (V extends Variant ? Static<typeof ENVELOPE> & Omit<V, 'kind'> : never) : never;

export type Detail<K extends Kind | Stage> = Select<K>['detail'];

interface DraftEnvelope {
  /** The thread: an issue, also for its pull request; a pull request that has no issue; or null for the repository. */
  issue: number | null;
  reason: string;
  pr?: number | null | undefined;
  head?: string | null | undefined;
  agent?: string | null | undefined;
  /** The person whose decision this is. */
  actor?: string | undefined;
  risk?: Risk | undefined;
  attempt?: Attempt | null | undefined;
  signature?: string | undefined;
  supersedes?: string[];
  evidence?: string[];
  next?: string;
  effects?: Write[];
}

/** A decision before it has its place in the log. It may leave out a `detail` that requires nothing. */
export type Draft<K extends Kind | Stage = Kind> =
  Select<K> extends infer V
    ? V extends Variant
      ? DraftEnvelope & Pick<V, 'kind'> & (object extends V['detail'] ? Partial<Pick<V, 'detail'>> : Pick<V, 'detail'>)
      : never
    : never;

export function is<K extends Kind | Stage>(
  record: DecisionRecord,
  ...kinds: K[]
): record is DecisionRecord & DecisionRecord<K> {
  return kinds.some((kind) => kind === record.stage || kind === `${record.stage}/${record.decision}`);
}

/** The one check of a record, when it is read. `refuse` makes the error of its faults. */
export function checkRecord(data: unknown, refuse: (faults: string) => Error): DecisionRecord {
  const { stage, decision, detail }: Mapping = checked(ENVELOPE, data, 'record', refuse);
  const schema = valueAt(KINDS, [String(stage), String(decision)]) as TSchema | undefined;
  if (!schema) throw refuse(`its kind \`${stage}/${decision}\` is not known`);
  checked(schema, detail, 'detail', refuse);
  return data as DecisionRecord;
}

/** The schemas of records, whose validators are made at build time. */
export const RECORD_SCHEMAS: TSchema[] = [
  ENVELOPE,
  ...Object.values(KINDS).flatMap((decisions) => Object.values<TSchema>(decisions)),
];
