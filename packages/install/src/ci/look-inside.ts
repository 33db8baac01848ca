import { posix } from 'node:path';
import { parseJson, pathFault, valueAt } from '@open-autonomy/core';
import type { Project } from '../init/project.ts';

/** What a line runs of the repository's own: a script, a target of its makefile, or a script of its package.json. */
export function lookInside(project: Project, folder: string, line: string): string {
  const read = (name: string): string => {
    const path = posix.join(folder, name);
    const isFile =
      !pathFault(path) &&
      project.list(posix.dirname(path)).includes(posix.basename(path)) &&
      project.list(path).length === 0;
    return isFile ? project.text(path) : '';
  };
  const [, script] = /^(?:(?:ba)?sh +)?((?:[\w.-]+\/)+[\w.-]+|[\w-]+\.sh)(?: |$)/.exec(line) ?? [];
  const [, target] = /^make +(?:-\S+ +)*([\w-]+)(?: |$)/.exec(line) ?? [];
  const [, name] = /^(?:npm|pnpm|yarn) +(?:run +)?([\w:-]+)(?: |$)/.exec(line) ?? [];
  const body = script
    ? /^#!.*sh\b[\s\S]*/.exec(read(script))?.[0]
    : target
      ? new RegExp(`^${target}:.*\\n((?:\\t.*\\n)*)`, 'm').exec(read('Makefile'))?.[1]
      : name && valueAt(parseJson(read('package.json')), ['scripts', name]);
  return String(body ?? '').replace(/^\s*#.*$|^\t[@-]* */gm, '');
}
