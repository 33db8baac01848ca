import { GENERATED_PATH } from '../paths.ts';
import type { Change } from './diff.ts';
import type { GeneratedList } from './generated-list.ts';
import { isUnedited } from './meaning.ts';
import { TargetFolder } from './target-folder.ts';

/** Removes each file that was written and not edited since. The list goes last, so that this can be run again. */
export function planRemovals({ files, seeds = [] }: GeneratedList, dir: string): Change[] {
  const target = new TargetFolder(dir);
  const written = [...files, ...seeds.map((seed) => ({ ...seed, ownership: 'seeded' as const }))];
  const changes = written.flatMap((file): Change[] => {
    const { path, ownership } = file;
    const present = target.at(path);
    if (present.kind !== 'file') return [];
    return [
      isUnedited(file, present.read())
        ? { path, ownership, action: 'remove' }
        : { path, ownership, action: 'keep', reason: 'you edited it' },
    ];
  });
  return [...changes, { path: GENERATED_PATH, ownership: 'generated', action: 'remove' }];
}
