import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { type BuildOptions, build } from 'esbuild';
import { licensesOf } from './licenses.ts';
import { precompile } from './precompile.ts';

// Bundled CommonJS dependencies call `require` for Node's own modules.
const REQUIRE_BANNER =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";
const AS_MODULE: BuildOptions = { format: 'esm', banner: { js: REQUIRE_BANNER } };

const SHARED: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  plugins: [precompile()],
  // The same parser, but its build for Node looks up a debugging variable at every token.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
};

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
  writeFileSync(join(outdir, 'LICENSES.txt'), licensesOf(Object.keys(metafile.inputs)));
}

/** The action that compile copies into a repository. */
function buildRuntime(): Promise<void> {
  return bundle('dist/runtime', {
    // Node can run CommonJS from cached bytecode, which the simulator makes use of.
    format: 'cjs',
    entryPoints: { index: 'packages/substrate-github/src/action/main.ts' },
    outExtension: { '.js': '.cjs' },
    alias: { ...SHARED.alias, undici: './scripts/no-undici.ts' },
    minify: true,
  });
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

// One part that fails leaves the others built.
const runtime = buildRuntime();
for (const result of await Promise.allSettled([runtime, buildProgram(), buildQuickStart(runtime)])) {
  if (result.status === 'fulfilled') continue;
  console.error(result.reason.message);
  process.exitCode = 1;
}
