// Writes the action's bundle with a gate taken out: `build.ts FOLDER GATE...`. It runs from source, as the build does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { bundleAction, replaceFolder } from '../../../scripts/bundles.ts';
import { MUTANTS, type Mutant } from './mutants.ts';

function takingOut({ replaces }: Mutant): Plugin {
  const unmet = new Set(Object.keys(replaces));
  const replace = (source: string, [name, replacement]: [string, string]): string => {
    const declaration = new RegExp(`^(export )?(async )?function ${name}\\(`, 'm');
    if (!declaration.test(source)) throw new Error(`There is no function ${name}. Update mutants.ts.`);
    return source.replace(
      declaration,
      `$1function ${name}(...args) { return (${replacement})(...args); }\n$2function ${name}Original(`,
    );
  };
  return {
    name: 'mutant',
    setup({ onLoad, onEnd }) {
      onLoad({ filter: /packages[\\/][\w-]+[\\/]src[\\/]/ }, ({ path }) => {
        const file = path.replaceAll('\\', '/').replace(/^.*packages\//, '');
        if (!unmet.delete(file)) return undefined;
        return {
          loader: 'ts',
          contents: Object.entries(replaces[file] ?? {}).reduce(replace, readFileSync(path, 'utf8')),
        };
      });
      onEnd(() => ({
        errors: [...unmet].map((file) => ({ text: `The runtime has no file ${file}. Update mutants.ts.` })),
      }));
    },
  };
}

const [folder = '.', ...gates] = process.argv.slice(2);
for (const mutant of MUTANTS.filter(({ gate }) => gates.includes(gate))) {
  replaceFolder(join(folder, mutant.gate), await bundleAction([takingOut(mutant)]));
}
