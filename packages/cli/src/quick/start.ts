import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

export const CODE_CACHE: string = join(__dirname, 'program.cache');

/**
 * Runs the bundle of program.ts with the bytecode that the build saved, since compiling it takes longer than
 * running it. Node 20 has no `enableCompileCache`. Another version of V8 passes the bytecode over.
 */
export function start(): Script {
  const filename = join(__dirname, 'program.cjs');
  const cachedData = existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined;
  const script = new Script(`(require, __dirname) => {${readFileSync(filename, 'utf8')}\n}`, { filename, cachedData });
  script.runInThisContext()(require, __dirname);
  return script;
}
