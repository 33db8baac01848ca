import { detectNode } from './detect-node.ts';
import { detectPython } from './detect-python.ts';
import type { Detector, Project, Toolchain } from './project.ts';

/** For a language whose tools the runner has, and whose test command fetches the dependencies itself. */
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
  byFile('Gradle', /^(build|settings)\.gradle(\.kts)?$/, ({ has }) => [
    `${has('gradlew') ? './gradlew' : 'gradle'} check`,
  ]),
  byFile('.NET', /\.slnx?$/, () => ['dotnet test']),
];

/** These usually wrap a language's own command and assume a prepared machine, so they come second. */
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

/** Every language at the repository's root that has tests, or else a makefile or script that runs some. */
export function detectToolchains(project: Project): Toolchain[] {
  const run = (detectors: Detector[]): Toolchain[] => detectors.flatMap((detect) => detect(project) ?? []);
  const languages = run(LANGUAGES);
  return languages.length > 0 ? languages : run(WRAPPERS).slice(0, 1);
}
