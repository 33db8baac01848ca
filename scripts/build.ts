import { execFileSync } from 'node:child_process';
import { BENCH, bundle, bundleAction, PROGRAMS, replaceFolder } from './bundles.ts';

const [runtime, programs, bench] = await Promise.all([bundleAction(), bundle(PROGRAMS), bundle(BENCH)]);
replaceFolder('dist/runtime', runtime);
replaceFolder('dist/cli', programs);
replaceFolder('bench/dist', bench);

const declare = '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --outDir dist/cli';
execFileSync(process.execPath, [
  'node_modules/typescript/bin/tsc',
  ...declare.split(' '),
  'packages/cli/src/library.ts',
]);
