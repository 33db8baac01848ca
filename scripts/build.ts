import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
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

// The library's types name one module of ours, which is declared beside it.
const declare = '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --outDir dist/cli';
for (const file of ['packages/cli/src/library.ts', 'packages/install/src/compile/results.ts'])
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...declare.split(' '), file]);
const types = readFileSync('dist/cli/library.d.ts', 'utf8');
writeFileSync('dist/cli/library.d.ts', types.replaceAll('@open-autonomy/install/compile/results', './results.js'));
