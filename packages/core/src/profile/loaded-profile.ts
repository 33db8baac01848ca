import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { DataFile } from '../input/data-file.ts';
import type { PlannedFile } from '../install/planned-file.ts';
import type { PolicyFile } from '../policy/policy-file.ts';
import type { ProfileReader } from './layered-folder.ts';
import type { Profile } from './profile.ts';
import type { WrittenProfile } from './schema.ts';

export const PROFILE_FILE = 'ir.yml';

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
