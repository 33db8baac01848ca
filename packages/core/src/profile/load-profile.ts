import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Finding } from '../diagnostics/diagnostic.ts';
import { type Diagnostic, DiagnosticError, hasErrors, inReadingOrder } from '../diagnostics/diagnostic.ts';
import type { Mapping } from '../input/data.ts';
import { isMapping } from '../input/data.ts';
import { type DataFile, parseDataFile } from '../input/data-file.ts';
import { decodeText } from '../input/decode.ts';
import { folderReader } from '../input/read-folder.ts';
import type { PlannedFile } from '../install/planned-file.ts';
import { checkLayer } from '../policy/check-layer.ts';
import { type PolicyFile, readPolicyFile } from '../policy/policy-file.ts';
import { UserError } from '../user-error.ts';
import { checkProfile } from './check-profile.ts';
import { agentsKey, compose } from './compose.ts';
import type { ProfileReader, UnsavedFiles } from './layered-folder.ts';
import { layered, unsavedReader } from './layered-folder.ts';
import type { LoadContext } from './load-bases.ts';
import { loadBases } from './load-bases.ts';
import type { Profile } from './profile.ts';
import { profileFiles } from './profile-files.ts';
import { ProfileFolder } from './profile-folder.ts';
import { resolveProfile } from './resolve.ts';
import { clashes } from './rules/clashes.ts';
import type { WrittenProfile } from './schema.ts';

export const PROFILE_FILE = 'ir.yml';
const SEED_FILE = 'policy.yml';

export interface LoadedProfile {
  profile: Profile;
  /** `ir.yml`, with all that it takes from other profiles written out. */
  written: WrittenProfile;
  /** Reads its files, and those of the profiles that it builds on. */
  reader: ProfileReader;
  /** What `extends` names. */
  extended: Profile | undefined;
  /** Its skills, scripts, documents and resources, at the paths where they are installed. */
  files: PlannedFile[];
  /** The profile's own `policy.yml`, which a new installation starts from. */
  seed: (PolicyFile & { file: string; text: string }) | undefined;
  warnings: Diagnostic[];
  /** Whether the profile chose its `codeHost`, or has the default. */
  namesCodeHost: boolean;
  /** Keys of `policy.box` that are the profile's own data. */
  carried: string[];
  /** Places a finding in `ir.yml`. A path may start with `agents`, however the file spells that key. */
  locate: DataFile['locate'];
}

export interface LoadOptions {
  /** The folder of the profiles that `extends` and `from` can name. */
  shipped?: string;
  /** They count in place of what the folder holds, which then need not exist. */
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
  const box = draft.written.policy?.box ?? {};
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
