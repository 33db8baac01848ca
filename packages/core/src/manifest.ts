import { readData } from './input/read-data.ts';
import type { PlannedFile } from './install/planned-file.ts';
import { MANIFEST_PATH } from './paths.ts';
import { withKeysMoved } from './policy/moved-keys.ts';
import type { Profile } from './profile/profile.ts';
import { anyMapping, anyText, having, list, natural, oneOf, type Static, Type } from './schema/parts.ts';
import { yamlFile } from './yaml-writer.ts';

const AGENT = having({
  name: anyText,
  kind: oneOf('agent', 'human'),
  behavior: having({ kind: oneOf('skill', 'script'), path: anyText }),
  capabilities: list(having({ name: anyText })),
  triggers: list(having({ kind: anyText, params: anyMapping })),
  timeoutMinutes: natural,
});

/** Only the compiler writes a resolved profile, so its outline is all that is checked. */
const PROFILE = having({
  name: anyText,
  targets: list(anyText),
  codeHost: anyText,
  maxConcurrent: natural,
  box: anyMapping,
  documents: having({ constitution: anyText, roadmap: anyText }),
  resources: list(anyText),
  agents: list(AGENT),
});

export const MANIFEST = having({
  schema: Type.Literal('autonomy.manifest.v1'),
  version: anyText,
  profile: Type.Unsafe<Profile>(PROFILE),
});

/** `.open-autonomy/autonomy.yml`: the resolved profile, and the release that compiled it. */
export type Manifest = Static<typeof MANIFEST>;

export function planManifest(profile: Profile, version: string): PlannedFile {
  const manifest: Manifest = { schema: 'autonomy.manifest.v1', version, profile };
  return yamlFile(MANIFEST_PATH, 'To change it, edit the profile and compile again.', manifest);
}

export function readManifest(content: Uint8Array | string): Manifest {
  const { profile, ...manifest } = readData(MANIFEST_PATH, content, MANIFEST);
  return { ...manifest, profile: { ...profile, box: withKeysMoved(profile.box) } };
}
