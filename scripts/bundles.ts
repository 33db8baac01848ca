import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, type InputOptions, type OutputChunk, type OutputOptions, type Plugin } from 'rolldown';
import { collectLicenses } from './licenses.ts';
import { precompiledValidators } from './validators.ts';

export type Files = Record<string, string>;

export const TYPESCRIPT_HOOKS = { 'typescript-hooks': 'packages/harness/src/script/typescript-hooks.js' };

/** These run inside the sandbox, as programs of their own. */
export const SANDBOX_PROGRAMS: Files = {
  'launcher.cjs': readFileSync('packages/harness/src/tools/launcher.cjs', 'utf8'),
  'bridge.cjs': readFileSync('packages/harness/src/sandbox/bridge.cjs', 'utf8'),
};

/** GitHub's toolkit, whose entries set up clients that we never ask for. */
const ONLY_AS_USED = /node_modules\/@actions\/(?:core|github|exec|io|http-client)\//;

export async function bundle(
  { plugins = [], ...input }: InputOptions & { plugins?: Plugin[] },
  output: OutputOptions,
): Promise<OutputChunk[]> {
  const built = await build({
    platform: 'node',
    transform: { target: 'node20' },
    // The last reads files that lie beside it.
    external: ['libsql', 'pg-native', 'zlib-sync', '@octokit/graphql-schema'],
    // Importing one of our modules does nothing by itself, so an index brings only what is used.
    treeshake: {
      moduleSideEffects: (id) => (!id.includes('node_modules') || ONLY_AS_USED.test(id) ? false : undefined),
    },
    preserveEntrySignatures: 'allow-extension',
    plugins: [precompiledValidators(), ...plugins],
    ...input,
    write: false,
    output: { format: 'esm', ...output },
  });
  return built.output.filter((chunk) => chunk.type === 'chunk');
}

/** Only a fault needs ajv, and a chunk that is required would still be parsed at every start. */
const AJV_APART: Plugin = {
  name: 'ajv-apart',
  load: { filter: { id: '**/schema/load-ajv.cjs' }, handler: () => "module.exports = () => require('./ajv.cjs')();" },
  resolveId: { filter: { id: /^\.\/ajv\.cjs$/ }, handler: (id) => ({ id, external: true }) },
};

/** A program of ours, with the licences of all that is in it. What it imports lazily goes into a chunk of its own. */
export async function bundleProgram(entries: Record<string, string>): Promise<Files> {
  const chunks = await bundle(
    {
      input: { ...entries, ...TYPESCRIPT_HOOKS },
      // Their CommonJS builds hide imports from a bundler, and what is unused.
      resolve: {
        alias: {
          yaml: join(process.cwd(), 'node_modules/yaml/browser/index.js'),
          'jsonc-parser': join(process.cwd(), 'packages/install/node_modules/jsonc-parser/lib/esm/main.js'),
        },
      },
      plugins: [AJV_APART],
    },
    {
      minify: { compress: { keepNames: { class: true, function: true } }, mangle: { keepNames: true } },
      comments: false,
      // Node takes longer over many small files than over one.
      codeSplitting: {
        groups: [
          { name: 'core', test: /packages\/core\/src\/|install\/src\/(?:package-files|find-root)/ },
          { name: 'compile', test: /(?:install|substrate-github|cli)\/src\/compile\// },
        ],
      },
    },
  );
  chunks.push(
    ...(await bundle(
      { input: 'packages/core/src/schema/load-ajv.cjs' },
      { format: 'cjs', entryFileNames: 'ajv.cjs', minify: true },
    )),
  );
  return {
    ...Object.fromEntries(chunks.map(({ fileName, code }) => [fileName, code])),
    ...SANDBOX_PROGRAMS,
    'LICENSES.txt': collectLicenses(chunks.flatMap(({ moduleIds }) => moduleIds)),
  };
}

export function replaceFolder(folder: string, files: Files): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}
