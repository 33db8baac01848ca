/** What stands in for each action of a repository's CI. */

import { isMapping, type Mapping, parseDataFile, quoteWord, type WrittenService } from '@open-autonomy/core';
import { PINS } from '@open-autonomy/substrate-github';
import { BUNDLE_INSTALL } from '../init/detect-others.ts';
import { isUnknown } from './expressions.ts';
import type { CiStep } from './read-jobs.ts';

/** A step that runs before the sandbox. All jobs share those, so of two with one `key` only the first is kept. */
export interface ToolStep {
  key: string;
  version?: string | undefined;
  step: Mapping;
}

export interface StandIn {
  tools?: ToolStep[];
  /** The command that does the action's work. */
  run?: string | undefined;
  env?: Record<string, string>;
  services?: Record<string, WrittenService>;
}

/** Actions that need no stand-in, because they only report or do what is done anyway. */
const CHANGES_NOTHING =
  /upload-(?:pages-)?artifact|upload-sarif|codecov|coveralls|codacy|harden-runner|problem-matcher|annotat|test-report|junit|test-result|rust-cache|sccache|ccache|cache\/save|free-?disk|wrapper-validation|setup-gradle|paths-filter|changed-files|cancel-workflow|concurrency|workflow-telemetry/;
const PINNED = /@[0-9a-f]{40}$/;
/**
 * Inputs that are dropped, because they make an action run the repository's own code, or hold what we do not pass on.
 */
const NOT_CARRIED =
  /token$|^(?:bundler-cache|run_install|registry-url|scope|activate-environment|gpg-.*|server-.*|save-cache)$/;

function nameAction(uses: string): string {
  return uses.replace(/@.*/, '').toLowerCase();
}

function carryOver({ uses = '', inputs }: CiStep): ToolStep | undefined {
  const key = nameAction(uses);
  const pinned = PINNED.test(uses) ? uses : Object.values(PINS).find((pin) => nameAction(pin.uses) === key)?.uses;
  const kept = Object.entries(inputs).filter(
    ([name, value]) => value !== '' && !isUnknown(value) && !NOT_CARRIED.test(name),
  );
  const version = kept.find(([name]) => /^(?:\w+-)?version$/.test(name))?.[1];
  return pinned
    ? { key, version, step: { uses: pinned, ...(kept.length > 0 && { with: Object.fromEntries(kept) }) } }
    : undefined;
}

function restoreCache({ inputs: { path = '', key = '', 'restore-keys': others } }: CiStep): StandIn {
  const isOfRun = /\$\{\{(?! *hashFiles\()/.test([path, key, others].join());
  // Restore only caches in the home folder. One in the checkout would be shared by every job, and by old and new code.
  if (
    isOfRun ||
    !path
      .trim()
      .split('\n')
      .every((line) => /^\s*!?~\//.test(line))
  )
    return {};
  const step = { uses: PINS.cache.uses, with: { path, key, ...(others && { 'restore-keys': others }) } };
  return { tools: [{ key: `cache ${path}`, step }] };
}

/** Installs a Rust toolchain. Each job names its own, so the jobs need not agree on one. */
function installRust({ uses = '', inputs }: CiStep): StandIn {
  const named = inputs.toolchain ?? /@((?:stable|beta|nightly|\d+\.\d+)[\w.-]*)$/.exec(uses)?.[1] ?? 'stable';
  const toolchain = /^[\w.-]+$/.test(named) ? named : 'stable';
  const listed = (flag: string, list = ''): string[] =>
    isUnknown(list) ? [] : (list.match(/[\w.-]+/g) ?? []).map((name) => `${flag} ${name}`);
  const components = inputs.components ?? /@(clippy|miri)$/.exec(uses)?.[1];
  const more = [...listed('--component', components), ...listed('--target', inputs.targets ?? inputs.target)];
  const run = ['rustup toolchain install', toolchain, '--no-self-update', ...more].join(' ');
  return { tools: [{ key: run, step: { run } }], env: toolchain === 'stable' ? {} : { RUSTUP_TOOLCHAIN: toolchain } };
}

function fromNpm(name: string): (step: CiStep) => StandIn {
  return ({ inputs }) => {
    const version = /^v?(\d[\w.]*)$/.exec(inputs[`${name}-version`] ?? '')?.[1];
    return { tools: [{ key: name, version, step: { run: `npm install --global ${name}@${version ?? 'latest'}` } }] };
  };
}

function asService(name: string, image: string, variables: Record<string, string[]> = {}): (step: CiStep) => StandIn {
  return ({ inputs }) => {
    const read = (pattern: RegExp): string | undefined =>
      Object.entries(inputs).find(([key]) => pattern.test(key))?.[1];
    const env = Object.entries(variables).map(([variable, [input = '', usual]]) => [
      variable,
      read(new RegExp(input)) ?? usual,
    ]);
    const service = {
      image: `${image}:${read(/version$/) || 'latest'}`,
      ...(env.length > 0 && { env: Object.fromEntries(env) }),
    };
    return { services: { [name]: service } };
  };
}

const POSTGRES_INPUTS = {
  POSTGRES_USER: ['user(name)?$', 'postgres'],
  POSTGRES_PASSWORD: ['password$', 'postgres'],
  POSTGRES_DB: ['(db|database)$', 'postgres'],
};

/** The commands of pnpm's `run_install`, which is `true`, or in YAML one install or a list of them. */
function listPnpmInstalls(setting: string): string[] {
  const parsed = isUnknown(setting) ? true : parseDataFile('run_install', setting).data;
  return (parsed === true ? [{ recursive: true }] : [parsed].flat())
    .filter(isMapping)
    .map(({ recursive, cwd, args }) => {
      const words = [...(recursive ? ['--recursive'] : []), ...(cwd ? ['--dir', cwd] : []), ...[args ?? []].flat()];
      return ['pnpm install', ...words.map((word) => quoteWord(String(word)))].join(' ');
    });
}

const STAND_INS: [action: RegExp, standIn: (step: CiStep) => StandIn | undefined][] = [
  [/^actions\/checkout$/, ({ inputs: { repository, path = '.' } }) => (repository || path !== '.' ? undefined : {})],
  [CHANGES_NOTHING, () => ({})],
  [/^actions\/cache(?:\/restore)?$/, restoreCache],
  [/rust-toolchain$|^actions-rs\/toolchain$/, installRust],
  [/^actions-rs\/cargo$/, ({ inputs: { command, args = '' } }) => ({ run: `cargo ${command} ${args}`.trim() })],
  [/gradle-build-action$/, ({ inputs }) => ({ run: inputs.arguments && `./gradlew ${inputs.arguments}` })],
  [/\/retry$/, ({ inputs }) => ({ run: inputs.command })],
  [/npm-install$/, () => ({ run: 'npm ci' })],
  [
    /composer-install$/,
    ({ inputs }) => {
      const how =
        { lowest: 'update --prefer-lowest', highest: 'update' }[inputs['dependency-versions'] ?? ''] ?? 'install';
      return { run: `composer ${how} --no-interaction ${inputs['composer-options'] ?? ''}`.trim() };
    },
  ],
  [/setup-bun$/, fromNpm('bun')],
  [/setup-deno$/, fromNpm('deno')],
  [
    /install-poetry$/,
    ({ inputs }) => {
      const run = `pipx install ${quoteWord(`poetry${/^\d/.test(inputs.version ?? '') ? `==${inputs.version}` : ''}`)}`;
      const env = { VENV: '.venv/bin/activate', POETRY_VIRTUALENVS_IN_PROJECT: 'true' };
      return { tools: [{ key: 'poetry', step: { run } }], env };
    },
  ],
  [/redis/, asService('redis', 'redis')],
  [/postgres/, asService('postgres', 'postgres', POSTGRES_INPUTS)],
  [/mongo/, asService('mongo', 'mongo')],
  [
    /^(?!docker\/).*(?:setup|install)/,
    (step) => {
      const tool = carryOver(step);
      const { 'bundler-cache': bundles, run_install: pnpm = 'false' } = step.inputs;
      return tool && { tools: [tool], run: bundles === 'true' ? BUNDLE_INSTALL : listPnpmInstalls(pnpm).join('\n') };
    },
  ],
];

/** Undefined for an action whose work we cannot do. */
export function findStandIn(step: CiStep): StandIn | undefined {
  const name = nameAction(step.uses ?? '');
  return /^[.$]\/|^docker:/.test(name) ? undefined : STAND_INS.find(([pattern]) => pattern.test(name))?.[1](step);
}
