import { type DecisionRecord, type History, is, type Kind, notBefore, type Stage } from '@open-autonomy/gates';
import type { AuditableLog, LogSnapshot } from '../ports/log-store.ts';
import { locateFolder, RECORD_PATH, toRecords } from './layout.ts';

/** Questions about the whole log. A file's name tells its thread, its place and its stage, so most need not be read. */

interface RecordName {
  path: string;
  folder: string;
  seq: number;
  stage: string;
}

export interface Archive {
  /** The place of each record. */
  places: number[];
  all(): Promise<History>;
  /**
   * All records since that time, and before it only those of the kinds, which are given as `stage` or `stage/decision`.
   */
  select(kinds: readonly (Kind | Stage)[], since: string): Promise<History>;
  /** Whole threads, among which are all that concern an item (`7`), a run (`run:123`) or a commit. */
  threadsAbout(subject: string): Promise<History>;
  /**
   * All records since that time and all of open threads, and of the rest those that tell how a thread ended, what it
   * cost and what is paused.
   */
  outline(since: string): Promise<History>;
}

const OUTLINE_STAGES = ['close', 'develop', 'run', 'notice', 'control', 'revert'];
const RECENT_A_READ = 1000;

function toName(path: string): RecordName[] {
  const [, folder, seq, stage] = RECORD_PATH.exec(path) ?? [];
  return folder && stage ? [{ path, folder, seq: Number(seq), stage }] : [];
}

/** Picks the records of an outline. `names` are in the order of the log. */
function pickOutline(names: readonly RecordName[]): Set<RecordName> {
  const picked = new Set<RecordName>();
  const nextStage = new Map<string, string>();
  const isClosed = new Map<string, boolean>();
  for (const name of names.toReversed()) {
    const { folder, stage } = name;
    if (!isClosed.has(folder) && stage !== 'control' && stage !== 'notice') isClosed.set(folder, stage === 'close');
    const isGatesLastWord = stage === 'merge_gate' && nextStage.get(folder) !== stage;
    if (!isClosed.get(folder) || OUTLINE_STAGES.includes(stage) || isGatesLastWord) picked.add(name);
    nextStage.set(folder, stage);
  }
  return picked;
}

export async function openArchive(log: AuditableLog, { head }: LogSnapshot): Promise<Archive> {
  const whole = head ? await log.openWhole(head) : undefined;
  const names = (whole?.paths ?? []).flatMap(toName).sort((one, other) => one.seq - other.seq);
  const read = async (
    wanted: readonly RecordName[],
    isKept: (record: DecisionRecord) => boolean = () => true,
  ): Promise<History> => {
    const batches: History[] = [];
    for await (const files of whole?.read(wanted.map(({ path }) => path)) ?? [])
      batches.push(toRecords(files).filter(isKept));
    return batches.flat();
  };
  const readSince = async (since: string): Promise<History> => {
    let recent: History = [];
    for (let end = names.length; end > 0 && notBefore(recent[0]?.created_at ?? since, since); end -= RECENT_A_READ)
      recent = [...(await read(names.slice(Math.max(0, end - RECENT_A_READ), end))), ...recent];
    return recent;
  };
  return {
    places: names.map(({ seq }) => seq),
    all: () => read(names),
    async select(kinds, since) {
      const recent = await readSince(since);
      const stages = new Set(kinds.map((kind) => kind.split('/')[0]));
      const older = names.filter(({ seq, stage }) => seq < (recent[0]?.seq ?? Infinity) && stages.has(stage));
      return [...(await read(older, (record) => is(record, ...kinds))), ...recent];
    },
    async threadsAbout(subject) {
      const key = subject.trim().replace(/^#|^run:/i, '');
      const number = /^#?\d+$/.test(subject.trim()) ? Number(key) : undefined;
      const folders = new Set(number === undefined ? [] : [locateFolder(number)]);
      // An issue has a thread of its own. Anything else is named inside the records.
      const isIssue = key.length < 7 && names.some(({ folder }) => folders.has(folder));
      const texts = [
        ...(number === undefined ? [] : [`"pr": ${number},`, `"pr":${number},`]),
        ...(number === undefined || key.length >= 7 ? [`"${key}`] : []),
      ];
      for (const { folder } of ((isIssue ? [] : await whole?.find(texts)) ?? []).flatMap(toName)) folders.add(folder);
      return read(names.filter(({ folder }) => folders.has(folder)));
    },
    async outline(since) {
      const picked = pickOutline(names);
      const [older, recent] = await Promise.all([read(names.filter((name) => picked.has(name))), readSince(since)]);
      return [...older.filter(({ seq }) => seq < (recent[0]?.seq ?? Infinity)), ...recent];
    },
  };
}
