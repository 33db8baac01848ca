import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { ACTION, BENCH, PROGRAMS } from './bundles.ts';
import { collectLicenses } from './licenses.ts';

/** Replaces `outdir`, but only once the new bundle has built. */
async function bundle(outdir: string, options: BuildOptions): Promise<void> {
  const { outputFiles, metafile } = await build({ ...options, outdir, write: false, metafile: true });
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    // The action's files are copied into repositories one by one, so each carries its licences itself.
    const inputs = options === ACTION ? Object.keys(metafile.outputs[relative('.', path)]?.inputs ?? {}) : [];
    writeFileSync(path, text + collectLicenses(inputs).replace(/^(?=.)/gm, '// '));
  }
  if (options !== ACTION) writeFileSync(join(outdir, 'LICENSES.txt'), collectLicenses(Object.keys(metafile.inputs)));
}

await Promise.all([bundle('dist/runtime', ACTION), bundle('dist/cli', PROGRAMS), bundle('bench/dist', BENCH)]);

const declare = '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --outDir dist/cli';
execFileSync(process.execPath, [
  'node_modules/typescript/bin/tsc',
  ...declare.split(' '),
  'packages/cli/src/library.ts',
]);
