/** What an upgrade changes in the code that the workflows run. */

import { posix } from 'node:path';
import { type Change, DEPENDENCIES_PATH, decodeText, folderReader, RUNTIME_DIR } from '@open-autonomy/core';
import { codeSpan } from '@open-autonomy/gates';
import { readDependencyList } from '@open-autonomy/substrate-github';

/** Whether a runtime file is our own readable code. The rest of the runtime is minified. */
export function isOwnCode(path: string): boolean {
  return posix.dirname(path) === RUNTIME_DIR && /\.[cm]js$/.test(path) && !path.endsWith('/validators.mjs');
}

function describeDependencies(changes: readonly Change[], dir: string): string[] {
  const list = changes.find(({ path }) => path === DEPENDENCIES_PATH);
  if (list?.action !== 'update') return [];
  const before = readDependencyList(decodeText(folderReader(dir)(DEPENDENCIES_PATH) ?? ''));
  const after = readDependencyList(decodeText(list.file.content));
  return [...new Set([...after.keys(), ...before.keys()])].sort().flatMap((name) => {
    const [old, now] = [before.get(name), after.get(name)];
    if (old === now) return [];
    return `${codeSpan(name)} ${old && now ? `goes from ${old} to ${now}` : now ? `${now} is new` : `${old} is dropped`}.`;
  });
}

/** Our own code first, then each dependency whose version changes. Call it before writing. */
export function describeRuntimeChanges(changes: readonly Change[], dir: string): string[] {
  const verbs = { update: 'changes in', create: 'is new in', remove: 'is dropped from' };
  const own = Object.entries(verbs).flatMap(([verb, wording]) => {
    const files = changes.filter(({ path, action }) => action === verb && isOwnCode(path));
    return files.length > 0
      ? `Our code ${wording} ${files.map(({ path }) => codeSpan(posix.basename(path))).join(', ')}.`
      : [];
  });
  const isListNew = changes.some(({ path, action }) => path === DEPENDENCIES_PATH && action === 'create');
  return [
    ...own,
    ...(isListNew ? [`${codeSpan(DEPENDENCIES_PATH)} lists its dependencies.`] : describeDependencies(changes, dir)),
  ];
}
