import { posix } from 'node:path';
import type { Mapping } from '@open-autonomy/core';
import { inFolder, listOfEcosystems } from '@open-autonomy/core';
import { pathMatcher } from '@open-autonomy/gates';
import { detectNode } from './detect-node.ts';
import { detectCMake, detectPhp, detectRuby } from './detect-others.ts';
import { detectPython } from './detect-python.ts';
import { type Detector, type Project, subproject, type Toolchain } from './project.ts';

/**
 * Makes a detector for a language whose tools the runner has, and whose test command fetches the dependencies itself.
 */
function byFile(name: string, pattern: RegExp, commands: (project: Project, file: string) => string[]): Detector {
  return (project) => {
    const evidence = project.list('.').find((file) => pattern.test(file));
    const found = evidence ? commands(project, evidence) : [];
    return evidence && found.length > 0 ? { name, evidence, setup: [], commands: found, setupSteps: [] } : undefined;
  };
}

const LANGUAGES: Detector[] = [
  detectNode,
  detectPython,
  byFile('Go', /^go\.mod$/, () => ['go vet ./...', 'go test ./...']),
  byFile('Rust', /^Cargo\.toml$/, ({ has }) => [`cargo test --workspace${has('Cargo.lock') ? ' --locked' : ''}`]),
  byFile('Maven', /^pom\.xml$/, ({ has }) => [`${has('mvnw') ? './mvnw' : 'mvn'} --batch-mode verify`]),
  byFile('Gradle', /^(build|settings)\.gradle(\.kts)?$/, ({ has }) =>
    has('gradlew')
      ? ['./gradlew check']
      : ['src', 'settings.gradle', 'settings.gradle.kts'].some(has)
        ? ['gradle check']
        : [],
  ),
  byFile('.NET', /\.slnx?$/, () => ['dotnet test']),
  byFile('Elixir', /^mix\.exs$/, () => ['mix deps.get', 'mix test']),
  detectRuby,
  detectPhp,
  detectCMake,
];

/**
 * Makefiles and test scripts are tried second, because they usually wrap a language's own command and assume a prepared
 * machine.
 */
const WRAPPERS: Detector[] = [
  byFile('Make', /^(GNUmakefile|[Mm]akefile)$/, ({ text }, file) => {
    const targets = [...text(file).matchAll(/^([\w./ -]+?)[ \t]*::?(?![:=])/gm)].flatMap(([, names = '']) =>
      names.split(' '),
    );
    const target = ['test', 'check'].find((name) => targets.includes(name));
    return target ? [`make ${target}`] : [];
  }),
  byFile('a test script', /^(run[-_])?tests?\.sh$/, (_, file) => [`bash ${file}`]),
];

/** Folders that are not searched for projects, because theirs serve the main one or are not the repository's own. */
const SIDE_FOLDER =
  /^(?:[._].*|node_modules|vendor|third[-_]party|examples?|samples?|demos?|docs?|website|site|bench\w*|tests?|testdata|fixtures|templates?|dist|build|target)$/i;
const isProjectFile = pathMatcher(listOfEcosystems('projectFiles'));
const MAX_DEPTH = 2;
const MAX_SUBPROJECTS = 10;

function detectWith(detectors: Detector[], project: Project): Toolchain[] {
  return detectors.flatMap((detect) => detect(project) ?? []);
}

function moveInto(folder: string, { name, evidence, setup, commands, setupSteps }: Toolchain): Toolchain {
  const there = (command: string): string => inFolder(folder, command);
  const withFiles = (step: Mapping): Mapping => {
    const inputs = Object.entries(step.with ?? {}).map(([key, value]) => [
      key,
      key.endsWith('-file') ? `${folder}/${value}` : value,
    ]);
    return step.with ? { ...step, with: Object.fromEntries(inputs) } : step;
  };
  return {
    name,
    evidence: `${folder}/${evidence}`,
    setup: setup.map(there),
    commands: commands.map(there),
    setupSteps: setupSteps.map(withFiles),
  };
}

function detectBelow(project: Project, parent: string, depth: number): Toolchain[] {
  if (depth > MAX_DEPTH) return [];
  const folders = project
    .list(parent)
    .filter((name) => !SIDE_FOLDER.test(name))
    .map((name) => posix.join(parent, name));
  return folders.flatMap((folder) => {
    const names = project.list(folder);
    if (names.includes('.git')) return [];
    const found = names.some(isProjectFile) ? detectWith(LANGUAGES, subproject(project, folder)) : [];
    return found.length > 0
      ? found.map((toolchain) => moveInto(folder, toolchain))
      : detectBelow(project, folder, depth + 1);
  });
}

/** Every language that has tests, at the root or in a folder of its own, or else a makefile or script that runs some. */
export function detectToolchains(project: Project): Toolchain[] {
  const atRoot = detectWith(LANGUAGES, project);
  const wrapper = atRoot.length > 0 ? [] : detectWith(WRAPPERS, project).slice(0, 1);
  if (wrapper.length > 0) return wrapper;
  const below = detectBelow(project, '.', 1).filter(({ name }) => !atRoot.some((other) => other.name === name));
  return [...atRoot, ...below.slice(0, MAX_SUBPROJECTS)];
}
