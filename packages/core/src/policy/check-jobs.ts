/** The checks as jobs, however the policy spells them. */

import { createHash } from 'node:crypto';
import type { Policy } from './policy.ts';
import type { WrittenJob, WrittenService } from './sections/check-jobs.ts';

export interface Service {
  name: string;
  image: string;
  env: Record<string, string>;
  /** `port` is where the tests find it, and `target` is where it listens. */
  ports: { port: number; target: number }[];
  options?: string | undefined;
}

export interface CheckJob {
  name: string;
  setup: string[];
  commands: string[];
  env: Record<string, string>;
  services: Service[];
  /** From the repository's root. `.` for the root itself. */
  folder: string;
  paths: string[];
}

/** The job that `ci.commands` makes. */
export const COMMANDS_JOB = 'ci';

/** The port at which a service listens, by a word in its image's name. */
export const SERVICE_PORTS: Record<string, number> = {
  ...{ postgres: 5432, postgis: 5432, pgvector: 5432, timescaledb: 5432, redis: 6379, valkey: 6379 },
  ...{ mysql: 3306, mariadb: 3306, mongo: 27_017, memcached: 11_211, rabbitmq: 5672, elasticsearch: 9200 },
};

export function findUsualPort(image: string): number | undefined {
  return Object.entries(SERVICE_PORTS).find(([word]) => image.replace(/[:@][^/]*$/, '').includes(word))?.[1];
}

function toTexts(values: WrittenJob['env'] = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

export function readService(name: string, { image, env, ports = [], options }: WrittenService): Service {
  const given = ports.length > 0 ? ports : [findUsualPort(image) ?? []].flat();
  const pairs = given.map((written) => {
    const [port = 0, target = port] = String(written)
      .split(':')
      .map((part) => Number.parseInt(part, 10));
    return { port, target };
  });
  return { name, image, env: toTexts(env), ports: pairs, options };
}

export function toCheckJob(name: string, job: WrittenJob): CheckJob {
  const { commands, setup = [], env, services = {}, working_directory: folder = '.', paths = [] } = job;
  const listed = Object.entries(services).map(([id, service]) => readService(id, service));
  return { name, setup, commands, env: toTexts(env), services: listed, folder, paths };
}

export function listCheckJobs({ ci }: Pick<Policy, 'ci'>): CheckJob[] {
  const plain = ci.commands.length > 0 ? [toCheckJob(COMMANDS_JOB, { commands: ci.commands })] : [];
  return [...plain, ...Object.entries(ci.jobs).map(([name, job]) => toCheckJob(name, job))];
}

/** Whether we run checks ourselves, in the sandbox. */
export function hasCheckJobs({ ci }: Pick<Policy, 'ci'>): boolean {
  return ci.commands.length + Object.keys(ci.jobs).length > 0;
}

/** Every command of the set-up and the checks, as it would be typed at the repository's root. */
export function listCheckCommands(policy: Pick<Policy, 'ci'>, part?: 'setup' | 'commands'): string[] {
  const own = listCheckJobs(policy).flatMap((job) =>
    (part ? job[part] : [...job.setup, ...job.commands]).map((command) => inFolder(job.folder, command)),
  );
  return [...new Set([...(part === 'commands' ? [] : policy.ci.setup), ...own])];
}

export function quoteWord(word: string): string {
  return /^[\w./:=@,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function inFolder(folder: string, command: string): string {
  if (folder === '.') return command;
  return `cd ${quoteWord(folder.replace(/^-/, './-'))}${/[\n;]|\|\||&$/.test(command) ? '\n' : ' && '}${command}`;
}

/** The jobs whose set-up a developer's one tree gets: the first job of each folder. */
export function listDeveloperJobs(policy: Pick<Policy, 'ci'>): CheckJob[] {
  return listCheckJobs(policy).filter((job, at, all) => all.findIndex(({ folder }) => folder === job.folder) === at);
}

/** The services that a developer gets. Where two want one port, the first wins. */
export function listDeveloperServices(policy: Pick<Policy, 'ci'>): Service[] {
  const all = listCheckJobs(policy).flatMap(({ services }) => services);
  const clash = (one: Service, other: Service): boolean =>
    one.ports.some(({ port }) => other.ports.some((theirs) => theirs.port === port));
  return all.filter((service, at) => !all.slice(0, at).some((earlier) => clash(service, earlier)));
}

/** A service's id among a workflow's `services`. The id changes when the service is edited. */
export function nameContainer({ name, ...service }: Service): string {
  return `${name}-${createHash('sha256').update(JSON.stringify(service)).digest('hex').slice(0, 6)}`;
}
