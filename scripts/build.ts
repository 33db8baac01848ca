import { rmSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { precompile } from './precompile.ts';

// Bundled CommonJS dependencies call `require` for Node's own modules.
const REQUIRE_BANNER =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";

const shared: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  banner: { js: REQUIRE_BANNER },
  logLevel: 'warning',
  plugins: [precompile()],
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: { main: 'packages/cli/src/main.ts' },
    outdir: 'dist/cli',
    splitting: true,
    external: ['libsql', 'pg-native'],
  }),
  build({
    ...shared,
    entryPoints: ['packages/substrate-github/src/action/main.ts'],
    outfile: 'dist/runtime/index.mjs',
    minify: true,
  }),
]);
