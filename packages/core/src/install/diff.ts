import { DiagnosticError } from '../diagnostics/diagnostic-error.ts';
import { parseJson } from '../input/data.ts';
import { decodeText } from '../input/decode.ts';
import { GENERATED_PATH, SKILLS_DIR, WORKFLOWS_DIR } from '../paths.ts';
import { type GeneratedList, type OwnedFile, readGeneratedList, renderGeneratedList } from './generated-list.ts';
import { hashWithoutLayout, isUnedited, withLaterPins } from './meaning.ts';
import { contentHash, type Ownership, type PlannedFile } from './planned-file.ts';
import { type Present, TargetFolder } from './target-folder.ts';

export type Change = { path: string; ownership: Ownership } & (
  | { action: 'create' | 'update'; file: PlannedFile }
  | { action: 'remove' | 'unchanged' }
  /** The file is the maintainer's, and stays as it is. */
  | { action: 'keep'; reason: string }
  /** Nothing may be written. `forcible` says whether `force` would overwrite or remove the file. */
  | { action: 'conflict'; reason: string; forcible: boolean }
);

/** The files of an installation, and what to note about them in `generated.json`. */
export interface InstallFiles extends Omit<GeneratedList, 'schema' | 'files' | 'seeds'> {
  files: PlannedFile[];
}

const EDITED = 'was edited since the last compile';

function changeFor(
  file: PlannedFile,
  hash: string,
  present: Present,
  owned: OwnedFile | undefined,
  force: boolean,
): Change {
  const { path, ownership } = file;
  if (present.kind === 'nothing') return { path, ownership, action: 'create', file };
  if (present.kind === 'blocked' || (present.kind === 'other' && ownership === 'generated')) {
    return { path, ownership, action: 'conflict', reason: present.reason, forcible: false };
  }
  if (present.kind === 'other') return { path, ownership, action: 'keep', reason: present.reason };

  const content = present.read();
  const found = contentHash(content);
  const isOurs = ownership !== 'seeded' && owned !== undefined && isUnedited(owned, content);
  if (found === hash) {
    // Windows has no executable bit to compare.
    const lacksMode = isOurs && file.executable === true && process.platform !== 'win32' && !present.isExecutable();
    return lacksMode ? { path, ownership, action: 'update', file } : { path, ownership, action: 'unchanged' };
  }
  if (isOurs && owned.sha256 === hash) return { path, ownership, action: 'unchanged' };
  // Compare the file with the new content too, since a list that has no `meaning` cannot vouch for a reformatted file.
  const saysTheSame =
    owned &&
    isUnedited({ path, sha256: hash, meaning: file.meaning ?? hashWithoutLayout(path, file.content) }, content);
  if (isOurs || saysTheSame || (force && ownership === 'generated')) {
    const isWorkflow = path.startsWith(WORKFLOWS_DIR) && typeof file.content === 'string';
    const kept = isWorkflow ? { ...file, content: withLaterPins(String(file.content), content) } : file;
    return { path, ownership, action: 'update', file: kept };
  }
  if (ownership !== 'generated') return { path, ownership, action: 'keep', reason: owned ? EDITED : 'is yours' };
  return {
    path,
    ownership,
    action: 'conflict',
    reason: owned ? EDITED : 'exists, and open-autonomy did not write it',
    forcible: true,
  };
}

function planRemoval(owned: OwnedFile, present: Present, force: boolean): Change[] {
  const { path, ownership } = owned;
  if (present.kind !== 'file') return [];
  if (isUnedited(owned, present.read()) || (force && ownership === 'generated'))
    return [{ path, ownership, action: 'remove' }];
  const reason = `is no longer in the profile, but ${EDITED}`;
  return [
    ownership === 'generated'
      ? { path, ownership, action: 'conflict', reason, forcible: true }
      : { path, ownership, action: 'keep', reason },
  ];
}

function readPreviousList(present: Present, force: boolean): GeneratedList | undefined {
  if (present.kind !== 'file') return undefined;
  try {
    return readGeneratedList(present.read());
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    if (force) return undefined;
    throw new DiagnosticError(
      error.diagnostics,
      `${GENERATED_PATH} cannot be read. Restore it from git, or compile with --force to start a new one.`,
    );
  }
}

/** Compares the files with the repository in `dir`, or with an empty one, and writes nothing. */
export function diffInstall(
  { files, version, substrate, source, ignore_entries: entries }: InstallFiles,
  dir: string | undefined,
  { force = false } = {},
): Change[] {
  const target = new TargetFolder(dir);
  const listPresent = target.at(GENERATED_PATH);
  const previous = readPreviousList(listPresent, force);
  const before = new Map(previous?.files.map((file) => [file.path, file]));
  const seeds = new Map(previous?.seeds?.map((seed) => [seed.path, seed]));
  const planned = new Set(files.map(({ path }) => path));
  const removals = [...before.values()]
    .filter(({ path }) => !planned.has(path) && path !== GENERATED_PATH)
    .flatMap((file) => planRemoval(file, target.at(file.path), force));
  // The paths that removals free, in lower case, so that an agent can be renamed from `PM` to `pm`.
  const freed = new Set(removals.filter(({ action }) => action === 'remove').map(({ path }) => path.toLowerCase()));

  const after: OwnedFile[] = [];
  const changes = files.map((file) => {
    const { path, ownership } = file;
    const sha256 = contentHash(file.content);
    const owned = before.get(path);
    const present = target.at(path);
    const change = changeFor(
      file,
      sha256,
      present.kind === 'other' && freed.has(path.toLowerCase()) ? { kind: 'nothing' } : present,
      owned,
      force,
    );
    // A resource that was there first stays the repository's own, even when it equals ours.
    const wasThereFirst =
      change.action === 'unchanged' && !owned && ownership === 'managed' && !path.startsWith(SKILLS_DIR);
    const meaning = (): string | undefined =>
      file.meaning ?? ((owned?.sha256 === sha256 && owned.meaning) || hashWithoutLayout(path, file.content));
    if (ownership === 'seeded' && change.action === 'create') seeds.set(path, { path, sha256, meaning: meaning() });
    if (ownership === 'seeded' || wasThereFirst) return change;
    if (change.action !== 'keep') after.push({ path, ownership, sha256, meaning: meaning() });
    else if (owned) after.push(owned);
    return change;
  });

  const content = renderGeneratedList({
    schema: 'autonomy.generated.v1',
    version,
    substrate,
    source,
    files: after,
    seeds: [...seeds.values()],
    ignore_entries: entries ?? previous?.ignore_entries ?? [],
  });
  const list: PlannedFile = { path: GENERATED_PATH, content, ownership: 'generated' };
  const isSame =
    listPresent.kind === 'file' &&
    JSON.stringify(parseJson(decodeText(listPresent.read()))) === JSON.stringify(JSON.parse(content));
  if (isSame) return [...removals, ...changes, { path: GENERATED_PATH, ownership: 'generated', action: 'unchanged' }];
  // The list goes last, so that a compile that is cut short can be run again.
  return [...removals, ...changes, changeFor(list, contentHash(content), listPresent, undefined, true)];
}

/** Whether a change shows that the installation no longer matches its profile. A deleted seed does not. */
export function isDrift({ action, ownership }: Change): boolean {
  return action === 'conflict' || (ownership !== 'seeded' && action !== 'unchanged' && action !== 'keep');
}
