import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { readInPlace } from '../src/standing-reader.ts';

test('objects of any size come back whole and in order, and a ref is read anew, also after a repack', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'reader-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const git = (args, input = '') => String(execFileSync('git', ['-C', folder, ...args.split(' ')], { input })).trim();
  git('init -q --bare');
  const texts = [0, 1, 40, 65_535, 65_536, 700_000].map((size) => 'a b 1\n'.repeat(size).slice(0, size));
  const ids = texts.map((text) => git('hash-object -w --stdin', text));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(texts.length)), async (picks) => {
      const found = await readInPlace(
        folder,
        picks.map((at) => ids[at] ?? 'absent'),
      );
      expect(found.map((object) => object?.content.toString())).toEqual(picks.map((at) => texts[at]));
    }),
    { seed: 1, numRuns: 40 },
  );
  for (const id of ids) {
    git(`update-ref refs/tags/moving ${id}`);
    git('gc --quiet');
    expect(await readInPlace(folder, ['refs/tags/moving'])).toMatchObject([{ id }]);
  }
  await expect(readInPlace(join(folder, 'absent'), ['HEAD'])).rejects.toMatchObject({ kind: 'unavailable' });
});
