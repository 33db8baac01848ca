/** A service as the real program on this machine. It runs in the sandbox, since a database's superuser can run commands. */

import { chownSync, existsSync, linkSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import {
  findUsualPort,
  makeScratch,
  nameContainer,
  removeScratch,
  SERVICE_PORTS,
  type Service,
} from '@open-autonomy/core';
import type { CommandOutcome, Sandbox } from '@open-autonomy/runtime';
import { runProcess } from '../process/run-process.ts';
import { strictBash } from '../process/shell.ts';
import { NOBODY } from '../sandbox/bubblewrap.ts';
import { listEntries } from '../sandbox/private-files.ts';
import { awaitReady, cannotStart, type RunningService } from './running.ts';

/** Each script gets the service's `env`, its `$PROGRAM`, and its folders. */
interface Recipe {
  port: number | undefined;
  programs: string[];
  /** Where a system's package puts the programs, if that is not on the PATH. */
  folders?(): string[];
  /** Fills `$SEED`, once. */
  seed?: string;
  /** Serves a fresh copy at `$RUN/socket`. */
  serve: string;
  socket: string;
}

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

const RECIPES: Recipe[] = [
  {
    port: SERVICE_PORTS.postgres,
    programs: ['postgres'],
    folders: () =>
      listEntries(DEBIAN_POSTGRES)
        .map(({ name }) => join(DEBIAN_POSTGRES, name, 'bin'))
        .reverse(),
    seed: `user="\${POSTGRES_USER:-postgres}"; name="\${POSTGRES_DB:-$user}"
      method="\${POSTGRES_HOST_AUTH_METHOD:-\${POSTGRES_PASSWORD:+scram-sha-256}}"
      "$(dirname "$PROGRAM")/initdb" -D "$SEED/data" --no-sync -E UTF8 -U "$user" -A "\${method:-trust}" \\
        --pwfile=<(printf '%s\\n' "\${POSTGRES_PASSWORD:-unused}")
      [ "$name" = postgres ] || "$PROGRAM" --single -F -D "$SEED/data" postgres <<< "CREATE DATABASE \\"\${name//\\"/\\"\\"}\\""`,
    serve: `cp -a "$SEED/data" "$RUN/data"
      exec "$PROGRAM" -F -D "$RUN/data" -k "$RUN" -p 5432 -c listen_addresses= -c shared_memory_type=mmap -c dynamic_shared_memory_type=mmap`,
    socket: '.s.PGSQL.5432',
  },
  {
    port: SERVICE_PORTS.redis,
    programs: ['redis-server', 'valkey-server'],
    serve: `exec "$PROGRAM" --port 0 --unixsocket "$RUN/socket" --dir "$RUN" --save ''`,
    socket: 'socket',
  },
];

export interface Machine {
  env: Record<string, string>;
  sandbox: Pick<Sandbox, 'isOn' | 'confine'>;
}

export function findRecipe({ image }: Service): Recipe | undefined {
  return RECIPES.find(({ port }) => port === findUsualPort(image));
}

export function findServiceProgram(service: Service, path = ''): string | undefined {
  const recipe = findRecipe(service);
  const folders = [...path.split(delimiter), ...(recipe?.folders?.() ?? [])];
  return recipe?.programs
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((file) => existsSync(file));
}

/** `close` removes what was prepared for later starts. */
export function programStarter({ env, sandbox }: Machine): {
  start(service: Service, program: string): Promise<RunningService>;
  close(): void;
} {
  const seeds = new Map<string, string>();
  // Run as nobody in place of root, since PostgreSQL refuses to run as root.
  const uid = !sandbox.isOn && process.getuid?.() === 0 ? NOBODY : undefined;
  const makeFolder = (): string => {
    // The folder goes in /tmp: a socket's path may have about 100 characters, and TMPDIR alone can be longer.
    const folder = makeScratch('/tmp');
    if (uid) chownSync(folder, uid, uid);
    return folder;
  };

  async function start(service: Service, program: string): Promise<RunningService> {
    const recipe = findRecipe(service) as Recipe;
    const halt = new AbortController();
    const run = (script: string, SEED: string, RUN: string): Promise<CommandOutcome> => {
      const variables = { PATH: env.PATH ?? '', LANG: 'C.UTF-8', ...service.env, PROGRAM: program, SEED, RUN };
      const { args, cwd, ...command } = sandbox.confine(
        { program: 'bash', args: strictBash(script), cwd: RUN, env: variables },
        { writes: [RUN], reads: [SEED], asNobody: true },
      );
      return runProcess(command.program, args, { cwd, env: command.env, signal: halt.signal, uid });
    };

    const id = nameContainer(service);
    const seed = seeds.get(id) ?? makeFolder();
    const seeded = recipe.seed && !seeds.has(id) ? await run(recipe.seed, seed, seed) : undefined;
    if (seeded && seeded.exitCode !== 0) throw cannotStart(service, seeded.output.slice(-2000));
    seeds.set(id, seed);

    const folder = makeFolder();
    const own = join(folder, 'run');
    mkdirSync(own);
    if (uid) chownSync(own, uid, uid);
    let printed: string | undefined;
    const ended = run(recipe.serve, seed, own).then(({ output }) => {
      printed = output;
    });
    const stop = async (): Promise<void> => {
      halt.abort();
      await ended;
      removeScratch(folder);
    };
    await awaitReady(service, { path: join(own, recipe.socket) }, async () => printed).catch(async (error: unknown) => {
      await stop();
      throw error;
    });
    // Tests could have the service put a link in its socket's place, so it is reached by a name outside its folder.
    const path = join(folder, 'socket');
    linkSync(join(own, recipe.socket), path);
    return { addresses: new Map(service.ports.map(({ target }) => [target, { path }])), stop };
  }

  return { start, close: () => seeds.forEach(removeScratch) };
}
