import { ALL_PARTS } from '../src/compile/runtime-parts.ts';

/** One small file for each part. */
export const STAND_IN_RUNTIME = {
  parts: Object.fromEntries(ALL_PARTS.map((part) => [part, [`${part}.mjs`]])),
  dependencies: {},
  read: (file) => `// ${file}\n`,
};
