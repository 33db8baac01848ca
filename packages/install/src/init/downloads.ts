/** Downloads that come from hosts which also accept uploads. They are made before the sandbox starts, and it gets a copy. */

import type { Mapping } from '@open-autonomy/core';
import { type Project, subproject } from './project.ts';

const DOWNLOADS: { command: RegExp; file: RegExp; run: string }[] = [
  { command: /\.\/gradlew\b/, file: /^gradlew$/, run: 'bash gradlew --version --no-daemon' },
  { command: /\b(?:go|make)\b/, file: /^go\.mod$/, run: 'go mod download' },
  { command: /\bcargo\b/, file: /^rust-toolchain/, run: 'rustup show active-toolchain || rustup toolchain install' },
  {
    command: /\bcomposer\b/,
    file: /^composer\.json$/,
    run: 'composer install --no-interaction --no-scripts --no-plugins --ignore-platform-reqs --download-only',
  },
];

/**
 * The download steps that these commands need. A step may fail, which leaves it to the checks to say what is missing.
 */
export function listDownloadSteps(project: Project, commands: readonly string[]): Mapping[] {
  const steps = commands.flatMap((command) => {
    const folder = /^cd ([\w./-]+)\s/.exec(command)?.[1] ?? '.';
    const names = folder.startsWith('..') ? [] : subproject(project, folder).list('.');
    return DOWNLOADS.filter((one) => one.command.test(command) && names.some((name) => one.file.test(name))).map(
      ({ run }) => ({
        run,
        ...(folder !== '.' && { 'working-directory': folder }),
        'continue-on-error': true,
      }),
    );
  });
  return [...new Map(steps.map((step) => [JSON.stringify(step), step])).values()];
}
