import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  decodeText,
  folderReader,
  type Installation,
  isMapping,
  type KeyPath,
  loadInstallation,
  MANIFEST_PATH,
  nameWorkflow,
  POLICY_PATH,
  RUNTIME_DIR,
  SHARED_WORKFLOWS,
  type Substrate as Target,
  WORKFLOWS_DIR,
} from '@open-autonomy/core';
import { type Document, isMap, parseDocument, stringify } from 'yaml';
import type { Setting } from '../file/scenario-schema.ts';
import { copyFolder } from './copy-folder.ts';
import { git, writeFiles } from './git.ts';

export const DEFAULT_PROFILE = 'self-driving';

/** Writes a profile into a folder. The driver is handed one, so that it depends on no substrate. */
export type Compile = (request: { profile: string; target: Target; dir: string }) => Promise<unknown>;

export interface Seeding {
  compile: Compile;
  /** A user's folder to start from, in place of `repo.from`. Workflows that the agents do not use are left out. */
  dir?: string | undefined;
  /** The files to put into the installed runtime, which is in `folder`. */
  runtime?: ((folder: string) => Record<string, Uint8Array | string>) | undefined;
}

export interface Seed extends Seeding {
  scenario: Setting;
  /** What the scenario's paths are relative to. */
  base: string;
  target: Target;
  branch: string;
  /**
   * Whether jobs run in this process. The runtime's code is then left out, since checking it out for each job would be
   * most of git's work.
   */
  runsInProcess: boolean;
}

type SeedFile = Uint8Array | { content: Uint8Array | string; mode: '100755' | '120000' };

export interface FirstCommit {
  files: Record<string, SeedFile>;
  /** The installation as it was before `edits`. Undefined if there is none. */
  installation: Installation | undefined;
}

function merge(document: Document, value: unknown, path: KeyPath = []): void {
  if (!isMapping(value) || !isMap(document.getIn(path))) document.setIn(path, document.createNode(value));
  else for (const [key, inner] of Object.entries(value)) merge(document, inner, [...path, key]);
}

function mergePolicy(folder: string, policy: Record<string, unknown>): void {
  const written = folderReader(folder)(POLICY_PATH);
  const document = parseDocument(written ? decodeText(written) : '');
  // A broken file stays as it is, so that loading it names the fault.
  if (document.errors.length > 0) return;
  for (const [section, settings] of Object.entries(policy)) merge(document, settings, [section]);
  writeFiles(folder, { [POLICY_PATH]: String(document) });
}

/**
 * Removes the user's workflows other than their checks, because a rehearsal must not deploy or publish from their
 * machine.
 */
function leaveOutOtherWorkflows(folder: string, { profile, policy }: Installation): void {
  const workflows = join(folder, WORKFLOWS_DIR);
  const ours = [...SHARED_WORKFLOWS, ...profile.agents.map(({ name }) => nameWorkflow(name))];
  const standIn = stringify({
    on: 'workflow_dispatch',
    jobs: {
      'stand-in': { 'runs-on': 'ubuntu-latest', steps: [{ run: 'echo A simulation does not run this workflow.' }] },
    },
  });
  for (const file of existsSync(workflows) ? readdirSync(workflows) : []) {
    if (ours.includes(file) || policy.ci.workflows.includes(file)) continue;
    rmSync(join(workflows, file), { recursive: true });
    if (policy.merge.after_merge.includes(file)) writeFiles(workflows, { [file]: standIn });
  }
}

function findProfileFor({ scenario: { profile = DEFAULT_PROFILE }, base }: Seed): string {
  const folder = resolve(base, profile);
  return /[/\\]|^\./.test(profile) || existsSync(join(folder, 'ir.yml')) ? folder : profile;
}

function readFiles(folder: string, prefix = ''): [string, SeedFile][] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry): [string, SeedFile][] => {
    const path = prefix + entry.name;
    const file = join(folder, path);
    if (path === '.git') return [];
    if (entry.isDirectory()) return readFiles(folder, `${path}/`);
    if (entry.isSymbolicLink()) return [[path, { content: readlinkSync(file), mode: '120000' }]];
    const content = readFileSync(file);
    return [[path, statSync(file).mode & 0o100 ? { content, mode: '100755' } : content]];
  });
}

export function addToRuntime(checkout: string, { runtime }: Pick<Seeding, 'runtime'>): void {
  const folder = join(checkout, RUNTIME_DIR);
  for (const [name, content] of Object.entries(runtime?.(folder) ?? {})) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

function removeRuntimeCode(checkout: string): void {
  const folder = join(checkout, RUNTIME_DIR);
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (name !== 'action.yml') rmSync(join(folder, name), { recursive: true });
}

/** Works in `folder`, which must not exist yet. */
export async function buildFirstCommit(folder: string, seed: Seed): Promise<FirstCommit> {
  const { from, files, policy, install = true, edits } = seed.scenario.repo ?? {};
  mkdirSync(folder, { recursive: true });
  await git(folder, ['init', '--quiet', '--template=', `--initial-branch=${seed.branch}`]);
  const source = seed.dir ?? (from === undefined ? undefined : resolve(seed.base, from));
  if (source !== undefined) copyFolder(source, folder);
  writeFiles(folder, files);
  if (policy) mergePolicy(folder, policy);

  const isInstalled = (): boolean => existsSync(join(folder, MANIFEST_PATH));
  if (install && !isInstalled())
    await seed.compile({ profile: findProfileFor(seed), target: seed.target, dir: folder });
  const installation = isInstalled() ? await loadInstallation(folderReader(folder)) : undefined;
  if (installation && seed.dir !== undefined) leaveOutOtherWorkflows(folder, installation);
  if (seed.runsInProcess) removeRuntimeCode(folder);
  else addToRuntime(folder, seed);
  writeFiles(folder, edits);
  return { files: Object.fromEntries(readFiles(folder)), installation };
}
