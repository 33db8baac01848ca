import { decodeText, isMapping, parseJson, valueAt } from '@open-autonomy/core';
import { parse } from 'smol-toml';
import type { Project } from '../init/project.ts';
import { anchored, appendLines, byHand, type Need, type Surroundings, type Tool, withLineEnds } from './tool.ts';

/** Without `files`, npm publishes all that is not ignored. */
function publishesEverything({ text }: Project): boolean {
  const manifest = parseJson(text('package.json'));
  return isMapping(manifest) && manifest.private !== true && !manifest.files && typeof manifest.name === 'string';
}

/**
 * Whether npm would publish a new file at the root. Adding an `.npmignore` is no cure: it would replace `.gitignore`,
 * and so publish what that keeps private.
 */
export function shipsRootFiles(project: Project): boolean {
  return publishesEverything(project) && !project.has('.npmignore');
}

export const npm: Tool = {
  name: 'npm',
  needs(surroundings) {
    const { project, ours } = surroundings;
    if (!publishesEverything(project)) return [];
    if (project.has('.npmignore')) return [appendLines(surroundings, '.npmignore', anchored(ours))];
    const byFolder = new Map<string, string[]>();
    for (const [folder = '', ...rest] of ours.filter((path) => path.includes('/')).map((path) => path.split('/'))) {
      byFolder.set(folder, [...(byFolder.get(folder) ?? []), `/${rest.join('/') || '*'}`]);
    }
    return [...byFolder].map(([folder, lines]) => appendLines(surroundings, `${folder}/.npmignore`, lines));
  },
};

function readToml(text: string | undefined): unknown {
  try {
    return parse(decodeText(text ?? ''));
  } catch {
    // Treat a broken file as absent, since the repository's own tools cannot read it either.
    return undefined;
  }
}

/** Adds to the list `exclude` of a table, as text, so that the rest of the file stays as it is. */
function excludeInToml(surroundings: Surroundings, path: string, table: string, patterns: string[]): Need {
  const text = surroundings.exact(path) ?? '';
  const items = patterns.map((pattern) => `\n  ${JSON.stringify(pattern)},`).join('');
  const header = `^\\ufeff?\\[${table.replaceAll('.', '\\.')}\\][^\\r\\n]*`;
  const opening = new RegExp(`${header}(?:\\r?\\n(?!\\[).*)*?\\r?\\nexclude *= *\\[`, 'm').exec(text)?.[0];
  const from = opening ?? new RegExp(header, 'm').exec(text)?.[0];
  const entry = from
    ? { path, from, to: from + withLineEnds(opening ? items : `\nexclude = [${items}\n]`, text) }
    : appendLines(surroundings, path, [`[${table}]`, `exclude = [${items}\n]`]);
  const edited = from ? text.replace(from, () => entry.to) : text + entry.to;
  const listed = valueAt(readToml(edited), [...table.split('.'), 'exclude']);
  return Array.isArray(listed) && listed.includes(patterns[0])
    ? entry
    : byHand(surroundings, `Add these to \`${table}.exclude\` in ${path}`);
}

function exportIgnore(surroundings: Surroundings): Need {
  const paths = [...surroundings.ours, ...(surroundings.project.has('.gitattributes') ? [] : ['.gitattributes'])];
  return appendLines(
    surroundings,
    '.gitattributes',
    anchored(paths).map((path) => `${path.replace(/\/$/, '')} export-ignore`),
  );
}

function manifestIn(surroundings: Surroundings): Need {
  const paths = [...surroundings.ours, ...(surroundings.project.has('MANIFEST.in') ? [] : ['MANIFEST.in'])];
  return appendLines(
    surroundings,
    'MANIFEST.in',
    paths.map((path) => (path.endsWith('/') ? `prune ${path.slice(0, -1)}` : `exclude ${path}`)),
  );
}

export const python: Tool = {
  name: 'the Python package',
  needs(surroundings) {
    const { project, exact, ours, mentions } = surroundings;
    const pyproject = readToml(exact('pyproject.toml'));
    const has = (path: string): boolean => valueAt(pyproject, path.split('.')) !== undefined;
    const backend = String(valueAt(pyproject, ['build-system', 'build-backend']));
    const exclude = (table: string, patterns = anchored(ours)): Need[] => [
      excludeInToml(surroundings, 'pyproject.toml', table, patterns),
    ];
    if (backend.startsWith('hatchling')) {
      const [shared, sdist] = ['tool.hatch.build', 'tool.hatch.build.targets.sdist'];
      if (has(`${sdist}.only-include`) || has(`${sdist}.packages`)) return [];
      // Extend the shared list if it is the only one, because a target's own list would replace it.
      return exclude(has(`${shared}.exclude`) && !has(`${sdist}.exclude`) ? shared : sdist);
    }
    if (backend.startsWith('flit')) return exclude('tool.flit.sdist', ours);
    if (backend.startsWith('scikit_build')) return exclude('tool.scikit-build.sdist');
    if (backend.startsWith('mesonpy')) return [exportIgnore(surroundings)];
    const listsTracked = /setuptools[-_]scm|\bpbr\b/.test(
      ['pyproject.toml', 'setup.py', 'setup.cfg'].map(project.text).join(),
    );
    const reachesAll = /^\s*(?:global-include|(?:graft|recursive-include) +\.)/m.test(project.text('MANIFEST.in'));
    return listsTracked || reachesAll || mentions(/check-manifest/) ? [manifestIn(surroundings)] : [];
  },
};

export const cargo: Tool = {
  name: 'Cargo',
  needs(surroundings) {
    const settings = valueAt(readToml(surroundings.exact('Cargo.toml')), ['package']);
    if (!isMapping(settings) || settings.include) return [];
    return [excludeInToml(surroundings, 'Cargo.toml', 'package', anchored(surroundings.ours))];
  },
};

export const composer: Tool = {
  name: 'Composer',
  needs: (surroundings) => (surroundings.project.has('composer.json') ? [exportIgnore(surroundings)] : []),
};

export const gem: Tool = {
  name: 'RubyGems',
  needs(surroundings) {
    const { project } = surroundings;
    const spec = project.list('.').find((name) => name.endsWith('.gemspec') && project.text(name).includes('ls-files'));
    return spec ? [byHand(surroundings, `Leave these out of \`files\` in ${spec}`)] : [];
  },
};
