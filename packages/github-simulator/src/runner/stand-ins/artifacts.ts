import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { DAY } from '../../model/clock.ts';
import type { Artifact } from '../../model/repository.ts';
import { findFiles } from '../files.ts';
import type { Machine } from '../machine.ts';
import { flag, lines, refuseOtherInputs, type StandIn } from './stand-in.ts';

const UPLOAD_INPUTS = 'name path if-no-files-found retention-days compression-level overwrite include-hidden-files';
const DOWNLOAD_INPUTS = 'name path pattern artifact-ids merge-multiple digest-mismatch';
const MAX_DAYS = 90;
const FORBIDDEN_IN_PATH = /["<>|*?:\r\n]/;

/** Copies files as an artifact does, and gives their size. Modes are lost, and a link becomes its target. */
function copyFiles(from: string, files: string[], to: string): number {
  return files.reduce((size, file) => {
    const content = readFileSync(join(from, file));
    mkdirSync(dirname(join(to, file)), { recursive: true });
    writeFileSync(join(to, file), content);
    return size + content.length;
  }, 0);
}

function commonFolder([first = '/', ...others]: string[]): string {
  let folder = first;
  while (others.some((other) => relative(folder, other).startsWith('..'))) folder = dirname(folder);
  return folder;
}

function listArtifacts({ world, run }: Machine): Artifact[] {
  const now = world.clock.stamp();
  return [...run.repository.artifacts.values()].filter((artifact) => artifact.run === run && artifact.expiresAt > now);
}

export const uploadArtifact: StandIn = ({ machine, inputs, outputs }) => {
  const { world, run, log } = machine;
  refuseOtherInputs('actions/upload-artifact', inputs, UPLOAD_INPUTS);
  const name = inputs.name || 'artifact';
  if (!inputs.path) throw new Error('Input required and not supplied: path');
  const found = findFiles(machine.workspace, lines(inputs.path), flag(inputs['include-hidden-files']));
  if (found.files.length === 0) {
    const message = `No files were found with the provided path: ${inputs.path}. No artifacts will be uploaded.`;
    if (inputs['if-no-files-found'] === 'error') throw new Error(message);
    return log.write(inputs['if-no-files-found'] === 'ignore' ? message : `##[warning]${message}`);
  }
  if (run.repository.settings.artifactQuotaReached)
    throw new Error('Failed to CreateArtifact: Artifact storage quota has been hit.');
  const root = commonFolder(found.roots.map((path) => (found.files.includes(path) ? dirname(path) : path)));
  const files = found.files.map((file) => relative(root, file));
  if (FORBIDDEN_IN_PATH.test(name) || /[\\/]/.test(name)) throw new Error(`The artifact name is not valid: ${name}.`);
  const bad = files.find((file) => FORBIDDEN_IN_PATH.test(file));
  if (bad) throw new Error(`The path for one of the files in artifact is not valid: ${bad}.`);
  const earlier = listArtifacts(machine).find((artifact) => artifact.name === name && artifact.attempt === run.attempt);
  if (earlier && !flag(inputs.overwrite)) {
    throw new Error(
      'Failed to CreateArtifact: (409) Conflict: an artifact with this name already exists on the workflow run',
    );
  }
  if (earlier) run.repository.artifacts.delete(earlier.id);

  const id = world.nextId();
  const folder = join(world.folder, 'artifacts', String(id));
  const size = copyFiles(root, files, folder);
  const days = Math.min(Number(inputs['retention-days']) || MAX_DAYS, MAX_DAYS);
  const times = { createdAt: world.clock.stamp(), expiresAt: world.clock.stamp(days * DAY) };
  run.repository.artifacts.set(id, { id, run, attempt: run.attempt, name, folder, files, size, ...times });
  outputs['artifact-id'] = String(id);
  outputs['artifact-url'] = `${world.url}/${run.repository.fullName}/actions/runs/${run.id}/artifacts/${id}`;
  log.write(`Artifact ${name} has been successfully uploaded! Final size is ${size} bytes. Artifact ID is ${id}`);
};

export const downloadArtifact: StandIn = ({ machine, inputs, outputs }) => {
  refuseOtherInputs('actions/download-artifact', inputs, DOWNLOAD_INPUTS);
  const { name, pattern } = inputs;
  const ids = inputs['artifact-ids'] ? inputs['artifact-ids'].split(',').map(Number) : undefined;
  const newest = [...new Map(listArtifacts(machine).map((artifact) => [artifact.name, artifact])).values()];
  const chosen = newest.filter((artifact) =>
    name
      ? artifact.name === name
      : (ids?.includes(artifact.id) ?? (!pattern || picomatch.isMatch(artifact.name, pattern))),
  );
  if (chosen.length === 0 && (name || ids)) {
    throw new Error(`Unable to download artifact(s): Artifact not found for name: ${name || ids}`);
  }
  const target = resolve(machine.workspace, inputs.path ?? '');
  for (const artifact of chosen) {
    const isAlone = chosen.length === 1 || flag(inputs['merge-multiple']);
    copyFiles(artifact.folder, artifact.files, isAlone ? target : join(target, artifact.name));
  }
  outputs['download-path'] = target;
  machine.log.write(`Total of ${chosen.length} artifact(s) downloaded`);
};
