import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { ApiError, notFound } from '../model/errors.ts';
import type { Artifact, Run } from '../model/repository.ts';
import { type Call, countedList, download, NO_CONTENT, query, type Route, route } from './route.ts';
import { toRun } from './runs.ts';
import { artifactShape } from './shapes/runs.ts';

function toArtifact(call: Call): Artifact {
  return call.repository.artifacts.get(Number(call.param('artifact_id'))) ?? notFound();
}

function listArtifacts(call: Call, run?: Run): unknown {
  const name = query(call, 'name');
  const artifacts = [...call.repository.artifacts.values()].filter(
    (artifact) => (!run || artifact.run === run) && (!name || artifact.name === name),
  );
  return countedList(call, 'artifacts', artifacts.reverse(), (artifact) => artifactShape(call, artifact));
}

export const artifactRoutes: Route[] = [
  route('GET /actions/artifacts', 'actions:read', (call) => listArtifacts(call)),
  route('GET /actions/runs/{run_id}/artifacts', 'actions:read', (call) => listArtifacts(call, toRun(call))),
  route('GET /actions/artifacts/{artifact_id}', 'actions:read', (call) => artifactShape(call, toArtifact(call))),
  route('DELETE /actions/artifacts/{artifact_id}', 'actions:write', (call) => {
    call.repository.artifacts.delete(toArtifact(call).id);
    return NO_CONTENT;
  }),
  route('GET /actions/artifacts/{artifact_id}/{archive_format}', 'actions:read', (call) => {
    const { folder, files, expiresAt } = toArtifact(call);
    if (expiresAt <= call.world.clock.stamp()) throw new ApiError(410, 'Artifact has expired');
    const zip = zipSync(Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file))])));
    return download(call, Buffer.from(zip), 'application/zip');
  }),
];
