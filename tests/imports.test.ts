import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'rolldown/utils';
import { expect, test } from 'vitest';
import { findCircle } from '../scripts/find-circle.ts';
import { ROOT } from './program.ts';

const ANY = undefined;
const MAY_IMPORT: Record<string, string[] | typeof ANY> = {
  'packages/providers': [],
  'packages/core': ['providers'],
  'packages/pages': ['core'],
  'packages/gates': ['core'],
  'packages/runtime': ['core', 'gates'],
  'packages/git': ['core', 'gates', 'runtime'],
  'packages/proof': ['core', 'gates', 'runtime'],
  'packages/harness': ['providers', 'core', 'runtime'],
  'packages/host-github': ['core', 'gates', 'runtime', 'git'],
  'packages/goals': ['core', 'gates', 'runtime', 'git'],
  'packages/chat': ['core', 'gates', 'runtime'],
  'packages/substrate-github': ['providers', 'core'],
  'packages/substrate-local': ['core', 'gates', 'runtime', 'git'],
  // So that it cannot share our mistakes.
  'packages/github-simulator': [],
  'packages/scenarios': ['providers', 'core', 'pages', 'github-simulator', 'agent-model-proxy'],
  'packages/install': [
    'providers',
    'core',
    'gates',
    'runtime',
    'git',
    'host-github',
    'substrate-github',
    'substrate-local',
  ],
  'packages/engine': [
    'core',
    'gates',
    'runtime',
    'proof',
    'git',
    'harness',
    'host-github',
    'goals',
    'substrate-local',
    'agent-model-proxy',
    'install',
  ],
  'packages/setup': [
    'providers',
    'core',
    'gates',
    'runtime',
    'git',
    'harness',
    'host-github',
    'goals',
    'substrate-github',
    'substrate-local',
    'agent-model-proxy',
    'install',
    'engine',
  ],
  'packages/operator': [
    'core',
    'gates',
    'runtime',
    'git',
    'harness',
    'host-github',
    'chat',
    'substrate-local',
    'agent-model-proxy',
    'engine',
  ],
  'packages/dashboard': ['core', 'gates', 'runtime', 'git', 'chat', 'pages', 'install', 'operator', 'engine'],
  'packages/simulation': [
    'providers',
    'core',
    'gates',
    'runtime',
    'git',
    'harness',
    'host-github',
    'substrate-local',
    'github-simulator',
    'scenarios',
    'install',
    'engine',
    'action',
    'agent-model-proxy',
  ],
  'packages/action': [
    'providers',
    'core',
    'gates',
    'runtime',
    'proof',
    'git',
    'harness',
    'host-github',
    'goals',
    'substrate-github',
    'agent-model-proxy',
    'setup',
  ],
  'packages/cli': ANY,
  'services/agent-model-proxy': ['core', 'providers'],
};

/** What each source file of a package imports: code and types, at once or lazily. */
function importsOf(folder: string): { file: string; imported: string }[] {
  const names = readdirSync(join(ROOT, folder, 'src'), { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => {
      const file = join(folder, 'src', name);
      const source = readFileSync(join(ROOT, file), 'utf8');
      const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
      return [
        ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].flatMap(
          ({ moduleRequest }) => moduleRequest?.value ?? [],
        ),
        ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
      ].map((path) => ({ file, imported: path.startsWith('.') ? join(dirname(file), path) : path }));
    });
}

test('a circle is found, and a diamond is none', () => {
  const edges = (text) => text.split(' ').map(([file, imported]) => ({ file, imported }));
  expect(findCircle(edges('ab bc cd db'))).toEqual(['b', 'c', 'd', 'b']);
  expect(findCircle(edges('ab ac bd cd'))).toBeUndefined();
});

test.each([...Object.keys(MAY_IMPORT), 'bench'])('no files of %s import each other in a circle', (folder) => {
  expect(findCircle(importsOf(folder))).toBeUndefined();
});

test('no packages may import each other in a circle', () => {
  const edges = Object.entries(MAY_IMPORT).flatMap(([folder, allowed = []]) =>
    allowed.map((imported) => ({ file: folder.split('/')[1], imported })),
  );
  expect(findCircle(edges)).toBeUndefined();
});

test('every package is in the table', () => {
  const folders = ['packages', 'services'].flatMap((top) =>
    readdirSync(join(ROOT, top)).map((name) => `${top}/${name}`),
  );
  expect(folders.sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test.each(Object.entries(MAY_IMPORT))('%s imports only what the table allows', (folder, allowed) => {
  const isForbidden = (name: string) =>
    name.startsWith('@open-autonomy/') && allowed !== ANY && !allowed.includes(name.split('/')[1]);
  const isReachingOut = (path: string) => /^(packages|services|bench)\//.test(path) && !path.startsWith(`${folder}/`);

  const { dependencies = {} } = JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
  expect(Object.keys(dependencies).filter(isForbidden)).toEqual([]);
  const imports = importsOf(folder);
  expect(imports).not.toEqual([]);
  expect(imports.filter(({ imported }) => isForbidden(imported) || isReachingOut(imported))).toEqual([]);
});

test('the gates import nothing of Node that reads or writes', () => {
  const ofNode = importsOf('packages/gates').filter(({ imported }) => imported.startsWith('node:'));
  expect(ofNode.filter(({ imported }) => !/^node:(crypto|path|util)\b/.test(imported))).toEqual([]);
});
