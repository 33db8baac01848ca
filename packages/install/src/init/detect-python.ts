import { describeError, UserError, valueAt } from '@open-autonomy/core';
import { PINS } from '@open-autonomy/substrate-github';
import { parse } from 'smol-toml';
import type { Project, Toolchain } from './project.ts';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'Pipfile', 'requirements.txt'];
const TEST_GROUPS = ['test', 'tests', 'testing', 'dev'];
const REQUIREMENTS = /^((dev|tests?)[-_])?requirements([-_](dev|tests?))?\.txt$/;
const TEST_FILE = /^(test_.*|.*_test|tests)\.py$/;

/** The folder ignores itself, so that it never enters a proposal. */
export const CREATE_VENV = "python3 -m venv .venv && echo '*' > .venv/.gitignore";

function readPyproject(project: Project): unknown {
  try {
    return parse(project.text('pyproject.toml'));
  } catch (error) {
    const [cause] = describeError(error).split('\n');
    throw new UserError(`pyproject.toml cannot be read: ${cause}. Fix it, or pass the checks with --test.`);
  }
}

/** The arguments of `python` that run the tests. unittest would skip tests that are plain functions, and pass. */
function testArguments(project: Project): string | undefined {
  if (mentionsPytest(project)) return '-m pytest';
  if (project.has('manage.py')) return 'manage.py test';
  const folder = ['tests', 'test', '.'].find((name) => project.list(name).some((file) => TEST_FILE.test(file)));
  if (folder === undefined) {
    const isNested = (name: string): boolean =>
      project.list(name).some((child) => project.list(`${name}/${child}`).some((file) => TEST_FILE.test(file)));
    return ['tests', 'test'].some(isNested) ? '-m pytest' : undefined;
  }
  const suitsUnittest = (file: string): boolean => {
    const source = project.text(`${folder}/${file}`);
    return file.startsWith('test') && /TestCase\b/.test(source) && !/^(async )?def test|\bpytest\b/m.test(source);
  };
  const files = project.list(folder).filter((file) => TEST_FILE.test(file));
  return files.every(suitsUnittest) ? `-m unittest discover${folder === '.' ? '' : ` -s ${folder}`}` : '-m pytest';
}

function mentionsPytest(project: Project): boolean {
  const files = [...MANIFESTS, 'tox.ini', ...project.list('.').filter((name) => REQUIREMENTS.test(name))];
  return ['pytest.ini', 'conftest.py'].some(project.has) || files.some((file) => /\bpytest\b/.test(project.text(file)));
}

function pipCommands(
  project: Project,
  pyproject: unknown,
  test: string,
  extra: string | undefined,
): Pick<Toolchain, 'setup' | 'commands'> {
  const requirements = project
    .list('.')
    .filter((name) => REQUIREMENTS.test(name) && /^\s*[^#\s]/m.test(project.text(name)));
  const group = TEST_GROUPS.find((name) => valueAt(pyproject, ['dependency-groups', name]));
  // pip cannot install an application that only lists its dependencies, when it has several top-level modules.
  const isPackage =
    project.has('setup.py') ||
    !!valueAt(pyproject, ['build-system']) ||
    (!!valueAt(pyproject, ['project']) && project.has('src'));
  const listed = [
    ...Object.values(valueAt(pyproject, ['project', 'dependencies']) ?? {}),
    ...(extra ? Object.values(valueAt(pyproject, ['project', 'optional-dependencies', extra]) ?? {}) : []),
  ];
  const wanted = [
    ...requirements.map((name) => `-r ${name}`),
    ...(isPackage
      ? [extra ? `-e '.[${extra}]'` : '-e .']
      : listed.map((name) => `'${String(name).replaceAll("'", '"')}'`)),
    ...(group ? [`--group ${group}`] : []),
    ...(test === '-m pytest' ? ['pytest'] : []),
  ];
  // -B keeps __pycache__ out of a proposal, in a repository that does not ignore it.
  if (wanted.length === 0) return { setup: [], commands: [`python3 -B ${test}`] };
  const setup = [
    CREATE_VENV,
    ...(group ? [".venv/bin/pip install 'pip>=25.1'"] : []),
    `.venv/bin/pip install ${wanted.join(' ')}`,
  ];
  return { setup, commands: [`.venv/bin/python -B ${test}`] };
}

export function detectPython(project: Project): Toolchain | undefined {
  const test = testArguments(project);
  if (test === undefined) return undefined;

  const pyproject = readPyproject(project);
  const extra = TEST_GROUPS.find((name) => valueAt(pyproject, ['project', 'optional-dependencies', name]));
  const setupSteps: Toolchain['setupSteps'] = project.has('.python-version')
    ? [{ uses: PINS.python.uses, with: { 'python-version-file': '.python-version' } }]
    : [];
  const managedBy = (tool: string, evidence: string, install: string): Toolchain => ({
    name: 'Python',
    evidence,
    setup: [`${tool} ${install}`],
    commands: [`${tool} run python -B ${test}`],
    setupSteps: [...setupSteps, { run: `command -v ${tool} || pipx install ${tool}` }],
  });

  if (project.has('uv.lock')) return managedBy('uv', 'uv.lock', `sync --locked${extra ? ` --extra ${extra}` : ''}`);
  if (project.has('poetry.lock') || valueAt(pyproject, ['tool', 'poetry'])) {
    return managedBy('poetry', 'pyproject.toml', `install${extra ? ` --extras ${extra}` : ''}`);
  }
  if (project.has('Pipfile')) return managedBy('pipenv', 'Pipfile', 'install --dev');
  const evidence = MANIFESTS.find(project.has) ?? 'its test files';
  return { name: 'Python', evidence, ...pipCommands(project, pyproject, test, extra), setupSteps };
}
