/** Node's module hooks for a script in TypeScript, which Node 20 cannot run. So this is JavaScript, and is built as a file of its own. */

import { readFile } from 'node:fs/promises';
import { transform } from 'sucrase';

/** TypeScript lets `./a.js` and `./a` mean `./a.ts`. */
export const resolve = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!specifier.startsWith('.')) throw error;
    return next(specifier.replace(/(\.js)?$/, '.ts'), context).catch(() => Promise.reject(error));
  }
};

export const load = async (url, context, next) => {
  if (!url.startsWith('file:') || !/\.m?ts$/i.test(new URL(url).pathname)) return next(url, context);
  const source = await readFile(new URL(url), 'utf8');
  const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true, filePath: url });
  return { format: 'module', source: code, shortCircuit: true };
};
