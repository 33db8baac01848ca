import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type Diagnostic, type Finding, hasErrors, inReadingOrder } from '../diagnostics/diagnostic.ts';
import { DiagnosticError } from '../diagnostics/diagnostic-error.ts';
import { isMapping, type Mapping } from '../input/data.ts';
import { parseDataFile } from '../input/data-file.ts';
import { decodeText } from '../input/decode.ts';
import { folderReader } from '../input/read-folder.ts';
import { checkLayer } from '../policy/check-layer.ts';
import { withKeysMoved } from '../policy/moved-keys.ts';
import { readPolicyFile } from '../policy/policy-file.ts';
import { UserError } from '../user-error.ts';
import { checkProfile } from './check-profile.ts';
import { agentsKey, compose } from './compose.ts';
import { layered, type UnsavedFiles, unsavedReader } from './layered-folder.ts';
import { type LoadContext, loadBases } from './load-bases.ts';
import { type LoadedProfile, PROFILE_FILE } from './loaded-profile.ts';
import { profileFiles } from './profile-files.ts';
import { ProfileFolder } from './profile-folder.ts';
import { resolveProfile } from './resolve.ts';
import { clashes } from './rules/clashes.ts';
import type { WrittenProfile } from './schema.ts';

const SEED_FILE = 'policy.yml';

export interface LoadOptions {
  /** The folder of the profiles that `extends` and `from` can name. */
  shipped?: string;
  /** Files that count in place of what the folder holds. With them, the folder need not exist. */
  unsaved?: UnsavedFiles | undefined;
}

async function readProfile(folder: string, unsaved: UnsavedFiles, context: LoadContext): Promise<LoadedProfile> {
  const content = unsaved[PROFILE_FILE] ?? folderReader(folder)(PROFILE_FILE);
  if (content === undefined) throw new UserError(`${folder} has no ${PROFILE_FILE}, so it is not a profile.`);
  const { data: own, diagnostics: unparsed, locate: locateHere } = parseDataFile(join(folder, PROFILE_FILE), content);
  if (own === undefined) throw new DiagnosticError(unparsed);

  const bases = isMapping(own) ? await loadBases(own, folder, locateHere, context) : undefined;
  const composed = bases && compose(own as Mapping, bases);
  if (composed?.findings.length) throw new DiagnosticError([...unparsed, ...composed.findings.map(locateHere)]);
  const data = composed?.data ?? own;
  const key = isMapping(own) ? agentsKey(own) : 'agents';
  const locate = (finding: Finding): Diagnostic => {
    const isOfAgent = finding.path[0] === 'agents' && key === 'actors';
    const path = isOfAgent ? finding.path.with(0, key) : finding.path;
    const origin = composed?.findOrigin(path);
    return origin
      ? origin.locate({ ...finding, path: path[0] === key ? path.with(0, 'agents') : path })
      : locateHere({ ...finding, path });
  };
  const { draft, findings } = checkProfile(data);
  if (!draft) throw new DiagnosticError([...unparsed, ...findings.map(locate)]);

  const ownFolder = existsSync(folder) ? new ProfileFolder(folder) : unsavedReader({});
  const inherited = [bases?.extended ?? [], ...(bases?.sources.values() ?? [])].flat();
  const reader = layered([unsavedReader(unsaved), ownFolder, ...inherited.map((base) => base.reader)], ownFolder);
  const { files, findings: unread } = profileFiles(draft, reader);
  const agents = draft.agents.length > 0 ? [...draft.byName.keys()] : undefined;
  const box = withKeysMoved(draft.written.policy?.box ?? {});
  const checkedBox = checkLayer(box, { base: ['policy', 'box'], agents });
  const seeds = ownFolder.has(SEED_FILE) ? ownFolder.read(SEED_FILE) : [];
  const seedContent = Array.isArray(seeds) ? seeds[0]?.content : undefined;
  const source = seedContent ? { file: join(folder, SEED_FILE), text: decodeText(seedContent) } : bases?.extended?.seed;
  const seed = source && { ...source, ...readPolicyFile(source.file, source.text, agents, box) };

  const all = [
    ...findings,
    ...unread,
    ...clashes(draft, files),
    ...checkedBox.findings,
    ...(Array.isArray(seeds) ? [] : [{ ...seeds, path: [] }]),
  ];
  const diagnostics = inReadingOrder([...unparsed, ...all.map(locate), ...(seed?.diagnostics ?? [])]);
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  return {
    profile: resolveProfile(basename(resolve(folder)), data as WrittenProfile),
    written: data as WrittenProfile,
    reader,
    extended: bases?.extended?.profile,
    files: files.map(({ origin: _, ...file }) => file),
    seed,
    warnings: diagnostics,
    namesCodeHost: draft.written.codeHost !== undefined,
    carried: checkedBox.carried,
    locate,
  };
}

/** Reads and checks the profile in `folder`. Throws a `DiagnosticError` that lists every fault. */
export function loadProfile(folder: string, { shipped, unsaved = {} }: LoadOptions = {}): Promise<LoadedProfile> {
  const known = new Map<string, Promise<LoadedProfile>>();
  const load = (at: string, earlier: readonly string[]): Promise<LoadedProfile> => {
    const chain = [...earlier, resolve(at)];
    const loaded =
      known.get(resolve(at)) ??
      readProfile(at, earlier.length === 0 ? unsaved : {}, { shipped, chain, load: (base) => load(base, chain) });
    known.set(resolve(at), loaded);
    return loaded;
  };
  return load(folder, []);
}
