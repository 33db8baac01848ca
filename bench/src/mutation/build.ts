// Writes the action's code with a gate taken out: `build.ts FOLDER GATE...`. It runs from source, as the build does.
import { join } from 'node:path';
import type { Plugin } from 'rolldown';
import { bundleRuntime } from '../../../scripts/bundle-runtime.ts';
import { replaceFolder } from '../../../scripts/bundles.ts';
import { MUTANTS, type Mutant } from './mutants.ts';

function replaceFunction(source: string, [name, replacement]: [string, string]): string {
  const declaration = new RegExp(`^(export )?(async )?function ${name}\\(`, 'm');
  if (!declaration.test(source)) throw new Error(`There is no function ${name}. Update mutants.ts.`);
  return source.replace(
    declaration,
    `$1function ${name}(...args) { return (${replacement})(...args); }\n$2function ${name}Original(`,
  );
}

function takingOut({ replaces }: Mutant): Plugin {
  const unmet = new Set(Object.keys(replaces));
  return {
    name: 'mutant',
    transform: {
      filter: { id: Object.keys(replaces).map((file) => `**/packages/${file}`) },
      handler(source, path) {
        const file = path.replace(/^.*packages\//, '');
        unmet.delete(file);
        return Object.entries(replaces[file] ?? {}).reduce(replaceFunction, source);
      },
    },
    buildEnd() {
      for (const file of unmet) this.error(`The runtime has no file ${file}. Update mutants.ts.`);
    },
  };
}

const [folder = '.', ...gates] = process.argv.slice(2);
for (const mutant of MUTANTS.filter(({ gate }) => gates.includes(gate))) {
  replaceFolder(join(folder, mutant.gate), await bundleRuntime([takingOut(mutant)]));
}
