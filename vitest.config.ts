import { defineConfig } from 'vitest/config';

const FOLDERS = '{packages/*/test,services/*/test,bench/test,tests}';
const shared = {
  testTimeout: 180_000,
  hookTimeout: 180_000,
  // GitHub's parser imports JSON without an import attribute, which Node refuses.
  server: { deps: { inline: ['@actions/workflow-parser'] } },
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: { ...shared, name: 'unit', include: [`${FOLDERS}/**/*.test.ts`], exclude: ['**/*.integration.test.ts'] },
      },
      { test: { ...shared, name: 'integration', include: [`${FOLDERS}/**/*.integration.test.ts`] } },
    ],
  },
});
