import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function buildNotice(folder: string): { title: string; text: string } {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice)(\.|-|$)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim());
  return { title: `${name} ${version} (${license})`, text: texts.join('\n\n') };
}

/** The licences of the packages that these source files of a bundle come from. Most ask to be passed on. */
export function collectLicenses(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const titlesByText = new Map<string, Set<string>>();
  for (const { title, text } of [...folders].map(buildNotice))
    titlesByText.set(text, (titlesByText.get(text) ?? new Set()).add(title));
  const notices = [...titlesByText].map(([text, titles]) => `${[...titles].sort().join('\n')}\n\n${text}`);
  return `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
