import type { BuildOptions } from 'esbuild';

const SHARED: BuildOptions = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
const TYPESCRIPT_HOOKS = { 'typescript-hooks': 'packages/harness/src/script/typescript-hooks.js' };

/** The command, the library and the bench. What a command imports lazily goes into a chunk of its own. */
export const PROGRAMS: BuildOptions = {
  ...SHARED,
  entryPoints: {
    main: 'packages/cli/src/main.ts',
    library: 'packages/cli/src/library.ts',
    worker: 'packages/cli/src/engine/worker.ts',
    ...TYPESCRIPT_HOOKS,
  },
  format: 'esm',
  splitting: true,
  minifyWhitespace: true,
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
export const ACTION: BuildOptions = {
  ...SHARED,
  entryPoints: { index: 'packages/substrate-github/src/action/main.ts', ...TYPESCRIPT_HOOKS },
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.filename': '__filename' },
  minify: true,
};
