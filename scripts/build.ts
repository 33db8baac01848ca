import { execFile } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { type BuildOptions, build } from 'esbuild';
import { ACTION, AS_MODULE, SHARED } from './bundles.ts';
import { licensesOf } from './licenses.ts';

async function node(...args: string[]): Promise<void> {
  await promisify(execFile)(process.execPath, args);
}

/** Replaces `outdir`, but only once the new bundle has built. */
async function bundle(outdir: string, options: BuildOptions): Promise<void> {
  const { outputFiles, metafile } = await build({ ...SHARED, ...options, outdir, write: false, metafile: true });
  rmSync(outdir, { recursive: true, force: true });
  for (const { path, contents } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
  const licenses = licensesOf(Object.keys(metafile.inputs));
  // The action is copied into repositories as one file, so it carries them itself.
  if (options === ACTION) appendFileSync(join(outdir, 'index.cjs'), licenses.replace(/^(?=.)/gm, '// '));
  else writeFileSync(join(outdir, 'LICENSES.txt'), licenses);
}

async function buildProgram(): Promise<void> {
  await bundle('dist/cli', {
    ...AS_MODULE,
    entryPoints: {
      main: 'packages/cli/src/main.ts',
      library: 'packages/cli/src/library.ts',
      worker: 'packages/cli/src/local/worker.ts',
    },
    splitting: true,
    external: ['libsql', 'pg-native'],
  });
  const declare = '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --outDir dist/cli';
  await node('node_modules/typescript/bin/tsc', ...declare.split(' '), 'packages/cli/src/library.ts');
}

async function buildQuickStart(runtime: Promise<void>): Promise<void> {
  await bundle('dist/quick', {
    format: 'cjs',
    entryPoints: ['packages/cli/src/quick/start.ts', 'packages/cli/src/quick/program.ts'],
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.dirname': '__dirname' },
    minify: true,
  });
  await runtime;
  const scratch = mkdtempSync(join(tmpdir(), 'open-autonomy-build-'));
  try {
    await node('scripts/code-cache.cjs', 'compile', 'self-driving', 'gh-actions', scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function buildBench(): Promise<void> {
  return bundle('bench/dist', {
    ...AS_MODULE,
    entryPoints: ['bench/src/main.ts'],
    splitting: true,
    external: ['libsql', 'pg-native'],
  });
}

// One part that fails leaves the others built.
const runtime = bundle('dist/runtime', ACTION);
const parts = [runtime, buildProgram(), buildQuickStart(runtime), buildBench()];
for (const result of await Promise.allSettled(parts)) {
  if (result.status === 'fulfilled') continue;
  console.error(result.reason.message);
  process.exitCode = 1;
}
