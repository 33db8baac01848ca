import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { collectLicenses } from './licenses.ts';

// Its ES module build is for browsers.
const brotli: Awaited<typeof import('brotli-wasm').default> = createRequire(import.meta.url)('brotli-wasm');

const TYPESCRIPT_HOOKS = { 'typescript-hooks': 'packages/harness/src/script/typescript-hooks.js' };

/** The command, the library and the bench. What a command imports lazily goes into a chunk of its own. */
export const PROGRAMS: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  entryPoints: {
    main: 'packages/cli/src/main.ts',
    library: 'packages/cli/src/library.ts',
    worker: 'packages/engine/src/worker.ts',
    ...TYPESCRIPT_HOOKS,
  },
  format: 'esm',
  splitting: true,
  minifyWhitespace: true,
  // Its CommonJS build hides its own imports from a bundler.
  alias: { 'jsonc-parser': './packages/cli/node_modules/jsonc-parser/lib/esm/main.js' },
  // The last reads files that lie beside it.
  external: ['libsql', 'pg-native', '@octokit/graphql-schema'],
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

export const BENCH: BuildOptions = {
  ...PROGRAMS,
  entryPoints: { main: 'bench/src/main.ts', ...TYPESCRIPT_HOOKS },
};

/** The action that compile copies into a repository. */
const ACTION: BuildOptions = {
  ...PROGRAMS,
  entryPoints: { main: 'packages/action/src/main.ts', ...TYPESCRIPT_HOOKS },
  outExtension: { '.js': '.mjs' },
  minify: true,
};

/** Many repositories refuse a file of more than 500 kB. */
const MAX_PART_BYTES = 480_000;

export type Files = Record<string, Uint8Array | string>;

/** The files of a bundle by name, with the licences of all that is in it. */
export async function bundle(options: BuildOptions): Promise<Record<string, string>> {
  const { outputFiles, metafile } = await build({ ...options, outdir: 'unused', write: false, metafile: true });
  return {
    ...Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])),
    // These run inside the sandbox, as programs of their own.
    'launcher.cjs': readFileSync('packages/harness/src/tools/launcher.cjs', 'utf8'),
    'bridge.cjs': readFileSync('packages/harness/src/sandbox/bridge.cjs', 'utf8'),
    'LICENSES.txt': collectLicenses(Object.keys(metafile.inputs)),
  };
}

/** The action's bundle, compressed and cut into parts, with the program that unpacks it. */
export async function bundleAction(plugins: Plugin[] = []): Promise<Files> {
  // Node's own zlib gives other bytes from version to version, and a release must always compile to the same.
  const packed = brotli.compress(Buffer.from(JSON.stringify(await bundle({ ...ACTION, plugins }))), { quality: 9 });
  const files: Files = { start: readFileSync('packages/action/src/start') };
  for (let part = 0; part * MAX_PART_BYTES < packed.length; part++) {
    files[`code.br.${part + 1}`] = packed.subarray(part * MAX_PART_BYTES, (part + 1) * MAX_PART_BYTES);
  }
  return files;
}

export function replaceFolder(folder: string, files: Files): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}
