import { basename, join, resolve } from 'node:path';
import { type Diagnostic, DiagnosticError, hasErrors, inReadingOrder } from '../diagnostics/diagnostic.ts';
import { type DataFile, parseDataFile } from '../input/data-file.ts';
import { decodeText } from '../input/decode.ts';
import { folderReader } from '../input/read-folder.ts';
import type { PlannedFile } from '../install/planned-file.ts';
import { checkLayer } from '../policy/check-layer.ts';
import { type PolicyFile, readPolicyFile } from '../policy/policy-file.ts';
import { UserError } from '../user-error.ts';
import { checkProfile } from './check-profile.ts';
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
  /** Its skills, scripts, documents and resources, at the paths where they are installed. */
  files: PlannedFile[];
  /** The profile's own `policy.yml`, which a new installation starts from. */
  seed: (PolicyFile & { text: string }) | undefined;
  warnings: Diagnostic[];
  /** Whether the profile chose its `codeHost`, or has the default. */
  namesCodeHost: boolean;
  /** Keys of `policy.box` that are the profile's own data. */
  carried: string[];
  /** Places a finding in `ir.yml`. A path may start with `agents`, however the file spells that key. */
  locate: DataFile['locate'];
}

/** Reads and checks the profile in `folder`. Throws a `DiagnosticError` that lists every fault. */
export async function loadProfile(folder: string): Promise<LoadedProfile> {
  const content = folderReader(folder)(PROFILE_FILE);
  if (content === undefined) throw new UserError(`${folder} has no ${PROFILE_FILE}, so it is not a profile.`);
  const { data, diagnostics: unparsed, locate } = parseDataFile(join(folder, PROFILE_FILE), content);
  if (data === undefined) throw new DiagnosticError(unparsed);
  const { draft, findings } = checkProfile(data);
  if (!draft) throw new DiagnosticError([...unparsed, ...findings.map(locate)]);

  const source = new ProfileFolder(folder);
  const { files, findings: unread } = profileFiles(draft, source);
  const agents = draft.agents.length > 0 ? [...draft.byName.keys()] : undefined;
  const box = draft.written.policy?.box ?? {};
  const checkedBox = checkLayer(box, { base: ['policy', 'box'], agents });

  const seeds = source.has(SEED_FILE) ? source.read(SEED_FILE) : [];
  const seedContent = Array.isArray(seeds) ? seeds[0]?.content : undefined;
  const seed = seedContent && {
    ...readPolicyFile(join(folder, SEED_FILE), seedContent, agents, box),
    text: decodeText(seedContent),
  };

  const all = [
    ...findings,
    ...unread,
    ...clashes(draft, files),
    ...checkedBox.findings,
    ...(Array.isArray(seeds) ? [] : [{ ...seeds, path: [] }]),
  ];
  const diagnostics = inReadingOrder([...unparsed, ...all.map(locate), ...(seed?.diagnostics ?? [])]);
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  const agentsKey = draft.written.actors ? 'actors' : 'agents';
  return {
    profile: resolveProfile(basename(resolve(folder)), data as WrittenProfile),
    files: files.map(({ origin: _, ...file }) => file),
    seed,
    warnings: diagnostics,
    namesCodeHost: draft.written.codeHost !== undefined,
    carried: checkedBox.carried,
    locate: (finding) =>
      locate(finding.path[0] === 'agents' ? { ...finding, path: finding.path.with(0, agentsKey) } : finding),
  };
}
