import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { Dependency } from '../packages/substrate-github/src/compile/runtime-parts.ts';

const LOCKED: Record<string, { resolution: { integrity: string } }> = parse(
  readFileSync('pnpm-lock.yaml', 'utf8'),
).packages;

/** `title` names it, and `text` is its licence, which most ask to be passed on. */
type Package = Dependency & { title: string; text: string };

const known = new Map<string, Package>();

export function countLockedVersions(name: string): number {
  return Object.keys(LOCKED).filter((key) => key.startsWith(`${name}@`)).length;
}

export function findPackageFolder(file: string): string | undefined {
  return /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0];
}

function describePackage(folder: string): Package {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice)(\.|-|$)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim());
  const integrity = LOCKED[`${name}@${version}`]?.resolution.integrity;
  if (!integrity) throw new Error(`The lockfile lacks ${name} ${version}.`);
  return { name, version, license, integrity, title: `${name} ${version} (${license})`, text: texts.join('\n\n') };
}

export function readPackage(folder: string): Package {
  const found = known.get(folder) ?? describePackage(folder);
  known.set(folder, found);
  return found;
}

/** The licences of the packages that these source files of a bundle come from. */
export function collectLicenses(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((path) => findPackageFolder(path) ?? []));
  const titlesByText = new Map<string, Set<string>>();
  for (const { title, text } of [...folders].map(readPackage))
    titlesByText.set(text, (titlesByText.get(text) ?? new Set()).add(title));
  const notices = [...titlesByText].map(([text, titles]) => `${[...titles].sort().join('\n')}\n\n${text}`);
  return `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
