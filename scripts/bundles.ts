import type { BuildOptions } from 'esbuild';
import { precompile } from './precompile.ts';

// Bundled CommonJS dependencies call `require` for Node's own modules.
const REQUIRE_BANNER =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";
export const AS_MODULE: BuildOptions = { format: 'esm', minifyWhitespace: true, banner: { js: REQUIRE_BANNER } };

export const SHARED: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  plugins: [precompile()],
  // The same parser, but its build for Node looks up a debugging variable at every token.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
};

/** The action that compile copies into a repository. */
export const ACTION: BuildOptions = {
  ...SHARED,
  // Node can run CommonJS from cached bytecode, which the simulator makes use of.
  format: 'cjs',
  entryPoints: { index: 'packages/substrate-github/src/action/main.ts' },
  outExtension: { '.js': '.cjs' },
  alias: { ...SHARED.alias, undici: './scripts/no-undici.ts' },
  minify: true,
};
