import { mkdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '@open-autonomy/core';

/** Makes the report's folder. Call it before the work, so that a path that cannot be written costs no run. */
export function prepareReport(file: string): void {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${file} is a folder. Name a file, such as ${join(file, 'report.html')}.`);
  mkdirSync(dirname(resolve(file)), { recursive: true });
}
