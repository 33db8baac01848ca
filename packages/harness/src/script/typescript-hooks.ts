/** Node's module hooks for a script in TypeScript, which Node 20 cannot run. The build makes a file of its own of this. */

import { readFile } from 'node:fs/promises';
import type { LoadHook, ResolveHook } from 'node:module';
import { transform } from 'sucrase';

/** TypeScript lets `./a.js` and `./a` mean `./a.ts`. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!specifier.startsWith('.')) throw error;
    return Promise.resolve(next(specifier.replace(/(\.js)?$/, '.ts'), context)).catch(() => Promise.reject(error));
  }
};

export const load: LoadHook = async (url, context, next) => {
  if (!url.startsWith('file:') || !/\.m?ts$/i.test(new URL(url).pathname)) return next(url, context);
  const source = await readFile(new URL(url), 'utf8');
  const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true, filePath: url });
  return { format: 'module', source: code, shortCircuit: true };
};
