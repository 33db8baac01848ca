/** One row of a workflow's job, as a job of the checks. */

import { inFolder, quoteWord, readService, type WrittenJob, type WrittenService } from '@open-autonomy/core';
import { BUNDLE_PATH } from '../init/detect-others.ts';
import { CREATE_VENV } from '../init/detect-python.ts';
import type { Project } from '../init/project.ts';
import { findStandIn, type StandIn, type ToolStep } from './actions.ts';
import { isUnknown } from './expressions.ts';
import { findObstacle, findPurpose, type Obstacle, type Purpose, splitScript } from './lines.ts';
import { lookInside } from './look-inside.ts';
import type { CiRow, CiStep } from './read-jobs.ts';
import { toMapping } from './workflow-files.ts';

export interface Translation {
  job: WrittenJob;
  tools: ToolStep[];
  runsTests: boolean;
  publishes: boolean;
  /** What of the job is left out, though it is covered. */
  leftOut: string[];
  obstacle?: Obstacle | undefined;
}

interface Line extends Pick<CiStep, 'folder' | 'env'> {
  text: string;
  purpose: Purpose;
  /** What earlier steps exported. */
  exports: string[];
}

const ONLY_FOR_LOOKS =
  /^(?:FORCE_COLOR|CLICOLOR\w*|CARGO_TERM_COLOR|PY_COLORS|CI|TERM|RUSTC_WRAPPER|SCCACHE_\w+|UV_SYSTEM_PYTHON)$|[^\w.]/;
const EXPORT = /^echo +(["']?)(.*?)\1 *>> *"?\$\{?GITHUB_(ENV|PATH)\}?"?$/;
const USES_PIP = /(?:^|\s)(?:pip3?|-I?m pip) +install/m;
/**
 * Matches pipes whose first command is ended by a signal. They need `pipefail` off, as it is in a step that names no
 * shell.
 */
const BREAKS_PIPE = /\byes *\||\| *(?:head|grep -\w*[qm])\b/;
const LOWEST_PORT = 1024;

function keepKnown(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => !isUnknown(value) && !ONLY_FOR_LOOKS.test(name)),
  );
}

/** A variable that the line reads, and whose value only a run of the CI can tell. A missing secret is said elsewhere. */
function findUnknownVariable(text: string, env: Record<string, string>): Obstacle | undefined {
  const name = [...text.matchAll(/\$\{?(\w+)/g)]
    .map(([, one = '']) => one)
    .find((one) => isUnknown(env[one] ?? '') && !/secrets\.|github\.token/.test(env[one] ?? ''));
  return name ? { why: `only a run can tell its variable ${name}` } : undefined;
}

function toCommand({ text, folder, env, exports }: Line, jobFolder: string): string {
  const quote = (value: string): string =>
    value
      .split('$GITHUB_WORKSPACE')
      .map((part) => part && quoteWord(part))
      .join('"$GITHUB_WORKSPACE"');
  const own = Object.entries(keepKnown(env)).map(([name, value]) => `${name}=${quote(value)}`);
  const placed = folder === jobFolder ? text : inFolder(folder, text);
  if (exports.length === 0 && !/[\n;&|$(]/.test(placed)) return [...own, placed].join(' ');
  const variables = [...exports, ...own];
  return variables.length > 0 ? `export ${variables.join(' ')}\n${placed}` : placed;
}

function readServices(row: CiRow): Record<string, WrittenService> {
  const entries = Object.entries(row.services).map(([name, { image, env, ports, options }]) => {
    const variables = keepKnown(
      Object.fromEntries(Object.entries(toMapping(env)).map(([key, value]) => [key, String(value ?? '')])),
    );
    const listed = [ports ?? []].flat().map((port) => String(port).replace(/^[\d.]+:(?=\d+:)/, ''));
    const service = {
      image: String(image),
      ...(Object.keys(variables).length > 0 && { env: variables }),
      ...(listed.length > 0 && { ports: listed }),
      ...(options ? { options: String(options).trim() } : {}),
    };
    return [name, service];
  });
  return Object.fromEntries(entries);
}

function findRowObstacle(row: CiRow, services: Record<string, WrittenService>): Obstacle | undefined {
  if (/windows|macos/i.test(row.runner)) return { why: `it runs on ${row.runner}` };
  if (/self-hosted|arm\b|gpu/i.test(row.runner)) return { why: `it needs the runner ${row.runner}` };
  if (row.hasContainer) return { why: 'it runs in a container' };
  const unfit = Object.entries(services).find(([name, service]) => {
    const { ports } = readService(name, service);
    const { credentials, volumes, command, entrypoint } = row.services[name] ?? {};
    const isReachable =
      ports.length > 0 && ports.every(({ port }) => port >= LOWEST_PORT) && !/udp|-/.test(String(service.ports));
    return !isReachable || credentials || volumes || command || entrypoint || isUnknown(JSON.stringify(service));
  });
  return unfit && { why: `its service ${unfit[0]} needs more than an image, variables and a port above 1023` };
}

/** Counts the lines of set-up: all up to the last install before the first check. That keeps the CI's order. */
function countSetup(lines: readonly Line[]): number {
  const firstCheck = lines.findIndex(({ purpose }) => purpose === 'test' || purpose === 'lint');
  return (
    lines.slice(0, firstCheck < 0 ? undefined : firstCheck).findLastIndex(({ purpose }) => purpose === 'install') + 1
  );
}

/** Joins a command that starts a background process with all later ones, because the process ends with its command. */
function joinBackground(commands: string[]): string[] {
  const first = commands.findIndex((command) => /(?<!&)&\s*$/m.test(command));
  const later = commands
    .slice(first + 1)
    .map((command) => (/^(?:cd|export) /m.test(command) ? `(\n${command}\n)` : command));
  return first < 0 ? commands : [...commands.slice(0, first), [commands[first], ...later].join('\n')];
}

export function translate(row: CiRow, project: Project): Translation {
  const [lines, tools, leftOut, exports]: [Line[], ToolStep[], string[], string[]] = [[], [], [], []];
  const [env, services] = [keepKnown(row.env), readServices(row)];
  const obstacles: (Obstacle | undefined)[] = [];
  const unknownActions: { uses: string; after: number }[] = [];
  const published: string[] = [];

  for (const step of row.steps) {
    const standIn: StandIn | undefined = step.uses ? findStandIn(step) : { run: step.run };
    if (!standIn) unknownActions.push({ uses: step.uses ?? '', after: lines.length });
    tools.push(...(standIn?.tools ?? []));
    Object.assign(env, standIn?.env);
    Object.assign(services, standIn?.services);
    if (step.run && !/^(?:bash|sh|$)/.test(step.shell)) obstacles.push({ why: `a step of it runs in ${step.shell}` });
    for (const text of splitScript(standIn?.run ?? '')) {
      const [, , exported = '', file] = EXPORT.exec(text) ?? [];
      const inside = lookInside(project, step.folder, text);
      const own = findPurpose(text);
      const purpose = own !== 'test' && /\bapt(?:-get)? (?:-\S+ )*install/.test(inside) ? 'machine' : own;
      if (purpose !== 'publish' && /^\s*docker(?:-compose)? /m.test(inside))
        obstacles.push({ why: `\`${text}\` runs Docker` });
      if (file && !isUnknown(text) && (file === 'PATH' || /^\w+=/.test(exported)))
        exports.push(file === 'PATH' ? `PATH="${exported}:$PATH"` : exported.replace(/=(.*)/, '="$1"'));
      else if (purpose === 'publish') published.push(`\`${text.split('\n', 1)[0]?.slice(0, 60)}\`, which publishes`);
      else if (purpose === 'machine') {
        const obstacle = findObstacle(text);
        const wrapsCheck =
          findPurpose(text.replace(/^.*\b(?:apt|apt-get|brew|rustup|pipx|npm)\b.*$|\bsudo\b/gm, '')) === 'test';
        // This line runs outside the sandbox, where any host can be reached, so a blocked host is no obstacle.
        obstacles.push(wrapsCheck ? { why: 'it runs its tests with sudo' } : obstacle?.fix ? undefined : obstacle);
        tools.push({ key: text, step: { run: text } });
      } else if (purpose !== 'report' && !(file && isUnknown(text))) {
        obstacles.push(findObstacle(text), findUnknownVariable(text, { ...row.env, ...step.env }));
        lines.push({
          text: `${!step.shell && BREAKS_PIPE.test(text) ? 'set +o pipefail; ' : ''}${text.replace(/(?<=uv pip .*) --system/, '')}`,
          purpose,
          folder: step.folder,
          env: step.env,
          exports: [...exports],
        });
      }
    }
  }

  for (const { uses, after } of unknownActions) {
    const name = uses.replace(/@.*/, '');
    const isSetup = /setup|install/.test(name) && !/^docker/.test(name);
    const why = name.includes('download-artifact')
      ? 'it needs what another job built'
      : name === 'actions/checkout'
        ? 'it checks out another repository or folder'
        : `it uses the action ${name}`;
    const fix = isSetup ? { fix: `gh-actions.setup_steps: [{ uses: ${name}@<commit> }]` } : {};
    // An action after the last command prepares nothing for the checks, so it can be left out.
    if (after < lines.length || lines.every(({ purpose }) => purpose !== 'test' && purpose !== 'lint'))
      obstacles.unshift({ why, ...fix });
    else leftOut.push(`the action ${name}`);
  }
  const secrets =
    JSON.stringify([row.env, ...lines.map((line) => line.env)]).match(/(?<=secrets\.)(?!GITHUB_TOKEN)\w+/g) ?? [];
  leftOut.push(...[...new Set(secrets)].map((name) => `the secret ${name}`), ...published);

  const folders = new Set(lines.map(({ folder }) => folder));
  const [folder = '.'] = folders.size === 1 && !/^\.\.|^[/~]|\$/.test([...folders].join()) ? folders : [];
  const commands = lines.map((line) => toCommand(line, folder));
  const all = lines.map(({ text }) => text).join('\n');
  // Use a virtual environment, because the system's Python is read-only in the sandbox.
  const needsVenv =
    USES_PIP.test(all) ||
    (tools.some(({ key }) => key.endsWith('setup-python')) && !/\b(?:uv|poetry|pdm|pipenv|hatch)\b/.test(all));
  if (needsVenv) env.PATH = `$GITHUB_WORKSPACE/${folder === '.' ? '' : `${folder}/`}.venv/bin:$PATH`;
  const setup = [
    ...(needsVenv ? [CREATE_VENV] : []),
    ...(/^bundle (?:install|update)/m.test(all) ? [BUNDLE_PATH] : []),
    ...commands.splice(0, countSetup(lines.slice(0, joinBackground(commands).length))),
  ];
  return {
    job: {
      ...(folder !== '.' && { working_directory: folder }),
      ...(Object.keys(services).length > 0 && { services }),
      ...(Object.keys(env).length > 0 && { env }),
      ...(setup.length > 0 && { setup }),
      commands: joinBackground(commands),
    },
    tools,
    runsTests: lines.some(({ purpose }) => purpose === 'test'),
    publishes: published.length > 0,
    leftOut,
    obstacle: findRowObstacle(row, services) ?? obstacles.find(Boolean),
  };
}
