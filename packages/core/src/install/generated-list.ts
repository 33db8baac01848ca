import type { Finding } from '../diagnostics/diagnostic.ts';
import { quote } from '../diagnostics/suggest.ts';
import { decodeText } from '../input/decode.ts';
import { readData } from '../input/read-data.ts';
import { GENERATED_PATH, pathFault } from '../paths.ts';
import { conforms } from '../schema/check.ts';
import { anyText, having, list, oneOf, orNull, type Static, Type } from '../schema/parts.ts';

/** `sha256` is the `contentHash` of the file as it was written, and `meaning` the digest of what it says, if a formatter may change it. */
const WRITTEN = { path: anyText, sha256: anyText, meaning: Type.Optional(Type.Unsafe<string | undefined>(anyText)) };

/** In one of the repository's own files, `from` became `to`. A null `from` means that the file was made for it. */
const ENTRY = having({ path: anyText, from: orNull(anyText), to: anyText });

export type IgnoreEntry = Static<typeof ENTRY>;

export const GENERATED_LIST = having({
  schema: Type.Literal('autonomy.generated.v1'),
  version: anyText,
  substrate: oneOf('gh-actions', 'local'),
  /** A built-in profile's name, or `./folder` for a profile in the repository. Absent for one kept elsewhere. */
  source: Type.Optional(Type.Unsafe<string | undefined>(anyText)),
  files: list(having({ ...WRITTEN, ownership: oneOf('generated', 'managed') })),
  /** The seeds that were written, so that `uninstall` can tell which are still ours. */
  seeds: Type.Optional(list(having(WRITTEN))),
  /** What keeps our files away from the repository's linters and packages. */
  ignore_entries: Type.Optional(list(ENTRY)),
});

/** `.open-autonomy/generated.json`: what the last compile wrote and still owns. */
export type GeneratedList = Static<typeof GENERATED_LIST>;
export type OwnedFile = GeneratedList['files'][number];

/** The list says what may be deleted, so it must not reach outside the repository. */
function unsafePaths(list: GeneratedList): Finding[] {
  return (['files', 'seeds', 'ignore_entries'] as const).flatMap((key) =>
    (list[key] ?? []).flatMap(({ path }, index): Finding[] => {
      const fault = pathFault(path);
      return fault
        ? [{ rule: 'unsafe-path', message: `the path ${quote(path)} ${fault}`, path: [key, index, 'path'] }]
        : [];
    }),
  );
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
