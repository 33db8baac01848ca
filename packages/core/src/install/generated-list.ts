import type { Finding } from '../diagnostics/diagnostic.ts';
import { quote } from '../diagnostics/suggest.ts';
import { decodeText } from '../input/decode.ts';
import { readData } from '../input/read-data.ts';
import { GENERATED_PATH, pathFault } from '../paths.ts';
import { conforms } from '../schema/check.ts';
import { anyText, having, list, oneOf, type Static, Type } from '../schema/parts.ts';

const GENERATED_LIST = having({
  schema: Type.Literal('autonomy.generated.v1'),
  version: anyText,
  substrate: oneOf('gh-actions', 'local'),
  /** A built-in profile's name, or `./folder` for a profile in the repository. Absent for one kept elsewhere. */
  source: Type.Optional(Type.Unsafe<string | undefined>(anyText)),
  /** `sha256` is the `contentHash` of the file as it was last written. */
  files: list(having({ path: anyText, ownership: oneOf('generated', 'managed'), sha256: anyText })),
});

/** `.open-autonomy/generated.json`: what the last compile wrote and still owns. */
export type GeneratedList = Static<typeof GENERATED_LIST>;
export type OwnedFile = GeneratedList['files'][number];

/** The list says what may be deleted, so it must not reach outside the repository. */
function unsafePaths({ files }: GeneratedList): Finding[] {
  return files.flatMap(({ path }, index): Finding[] => {
    const fault = pathFault(path);
    return fault
      ? [{ rule: 'unsafe-path', message: `the path ${quote(path)} ${fault}`, path: ['files', index, 'path'] }]
      : [];
  });
}

/** The list grows with the installation, and positions are slow to track, so only a faulty one is read with them. */
export function readGeneratedList(content: Uint8Array | string): GeneratedList {
  try {
    const list: unknown = JSON.parse(decodeText(content));
    if (conforms(GENERATED_LIST, list) && unsafePaths(list).length === 0) return list;
  } catch {
    // The reader below says where.
  }
  return readData(GENERATED_PATH, content, GENERATED_LIST, unsafePaths);
}

export function renderGeneratedList(list: GeneratedList): string {
  return `${JSON.stringify(list, null, 2)}\n`;
}
