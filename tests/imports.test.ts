import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from './program.ts';

const ANY = undefined;
const MAY_IMPORT: Record<string, string[] | typeof ANY> = {
  'packages/core': [],
  'packages/gates': ['core'],
  'packages/runtime': ['core', 'gates'],
  'packages/harness': ['core', 'runtime'],
  'packages/host-github': ['core', 'gates', 'runtime'],
  'packages/substrate-github': ['core', 'gates', 'runtime', 'harness', 'host-github', 'goals', 'agent-model-proxy'],
  'packages/goals': ['core', 'gates', 'runtime', 'substrate-local'],
  'packages/substrate-local': ['core', 'gates', 'runtime'],
  // So that it cannot share our mistakes.
  'packages/github-simulator': [],
  'packages/scenarios': ['core', 'github-simulator', 'agent-model-proxy'],
  'packages/chat': ['core', 'gates', 'runtime', 'substrate-local'],
  'packages/cli': ANY,
  'services/agent-model-proxy': ['core'],
};

/** What each source file of a package imports at run time. */
async function importsOf(folder: string): Promise<{ file: string; imported: string }[]> {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [`${folder}/src/**/*.ts`],
    bundle: true,
    external: ['*'],
    format: 'esm',
    outdir: 'unused',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  return Object.entries(metafile.inputs).flatMap(([file, { imports }]) =>
    imports.map(({ path }) => ({ file, imported: path.startsWith('.') ? join(dirname(file), path) : path })),
  );
}

test('every package is in the table', () => {
  const folders = ['packages', 'services'].flatMap((top) =>
    readdirSync(join(ROOT, top)).map((name) => `${top}/${name}`),
  );
  expect(folders.sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test.each(Object.entries(MAY_IMPORT))('%s imports only what the table allows', async (folder, allowed) => {
  const isForbidden = (name: string) =>
    name.startsWith('@open-autonomy/') && allowed !== ANY && !allowed.includes(name.split('/')[1]);
  const isReachingOut = (path: string) => /^(packages|services|bench)\//.test(path) && !path.startsWith(`${folder}/`);
  // pnpm links only what is declared, so this covers imports of types too.
  const { dependencies = {} } = JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
  expect(Object.keys(dependencies).filter(isForbidden)).toEqual([]);
  const imports = await importsOf(folder);
  expect(imports).not.toEqual([]);
  expect(imports.filter(({ imported }) => isForbidden(imported) || isReachingOut(imported))).toEqual([]);
});

test('the gates import nothing of Node that reads or writes', async () => {
  const ofNode = (await importsOf('packages/gates')).filter(({ imported }) => imported.startsWith('node:'));
  expect(ofNode.filter(({ imported }) => !/^node:(crypto|path|util)\b/.test(imported))).toEqual([]);
});
