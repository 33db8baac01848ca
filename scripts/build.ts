import { execFileSync } from 'node:child_process';
import { bundleRuntime } from './bundle-runtime.ts';
import { bundleProgram, replaceFolder } from './bundles.ts';

const [runtime, programs, bench] = await Promise.all([
  bundleRuntime(),
  bundleProgram({
    main: 'packages/cli/src/main.ts',
    library: 'packages/cli/src/library.ts',
    worker: 'packages/engine/src/worker.ts',
  }),
  bundleProgram({ main: 'bench/src/main.ts' }),
]);
replaceFolder('dist/runtime', runtime);
replaceFolder('dist/cli', programs);
replaceFolder('bench/dist', bench);

const declare = '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --outDir dist/cli';
execFileSync(process.execPath, [
  'node_modules/typescript/bin/tsc',
  ...declare.split(' '),
  'packages/cli/src/library.ts',
]);
