import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const FOLDERS = '{packages/*/test,services/*/test,bench/test,tests}';
const shared = {
  testTimeout: 180_000,
  hookTimeout: 180_000,
  // No test mocks a module, so a worker loads each one once.
  isolate: false,
  unstubEnvs: true,
  // GitHub's parser imports JSON without an import attribute, which Node refuses.
  server: { deps: { inline: ['@actions/workflow-parser'] } },
};

/** The parser's source maps name files that it does not ship, and Vite would warn of each. */
const withoutParserMaps = {
  name: 'without-parser-maps',
  load: (id: string) => (/@actions\/workflow-parser\/.*\.js$/.test(id) ? readFile(id, 'utf8') : undefined),
};

export default defineConfig({
  test: {
    // Many tests wait for other processes.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        plugins: [withoutParserMaps],
        test: {
          ...shared,
          name: 'unit',
          include: [`${FOLDERS}/**/*.test.ts`],
          exclude: ['**/node_modules/**', '**/*.integration.test.ts'],
        },
      },
      {
        plugins: [withoutParserMaps],
        test: { ...shared, name: 'integration', include: [`${FOLDERS}/**/*.integration.test.ts`] },
      },
    ],
  },
});
