/** Runs a workflow under act, with no containers and no downloads, against the simulator as its GitHub. */
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import type { GitHub, Repository } from '@open-autonomy/github-simulator';
import { stringify } from 'yaml';
import { PINS } from '../src/compile/pins.ts';

/** Shell, so that they share no code with the simulator's own stand-ins. */
const STAND_INS = {
  [PINS.checkout.uses]:
    'git init -q . && git fetch -q --depth 1 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$REF" && git checkout -q FETCH_HEAD',
  [PINS.upload.uses]: 'cp -R "$FOLDER" "$ARTIFACTS/$NAME"',
  [PINS.download.uses]: 'cp -R "$ARTIFACTS/$NAME" "$FOLDER"',
};

function writeStandIn(folder: string, run: string) {
  const env = { REF: '${{ inputs.ref }}', NAME: '${{ inputs.name }}', FOLDER: '${{ inputs.path }}' };
  const action = {
    name: 'stand-in',
    description: 'Stands in for a published action',
    inputs: { ref: {}, name: {}, path: {} },
    runs: { using: 'composite', steps: [{ shell: 'bash', env, run }] },
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'action.yml'), stringify(action));
}

export interface ActRun {
  github: GitHub;
  repo: Repository;
  /** An empty folder. */
  scratch: string;
  workflowFile: string;
  event: string;
  ref: string;
  payload: object;
}

/** Gives the result of each job that ran, and act's log. */
export async function runAct({ github, repo, scratch, workflowFile, event, ref, payload }: ActRun) {
  const [artifacts, eventFile] = [join(scratch, 'artifacts'), join(scratch, 'event.json')];
  mkdirSync(artifacts);
  // act 0.2.87 refuses a file with this newer key. It has no cache here for the key to restrict.
  const copy = join(scratch, basename(workflowFile));
  writeFileSync(copy, readFileSync(workflowFile, 'utf8').replace(/^ +cache-mode: none\n/gm, ''));
  writeFileSync(eventFile, JSON.stringify({ ...payload, ref }));
  const standIns = Object.entries(STAND_INS).map(([uses, run], index) => {
    writeStandIn(join(scratch, `action-${index}`), run);
    return `--local-repository=${uses}=${join(scratch, `action-${index}`)}`;
  });
  const jobEnv = {
    ARTIFACTS: artifacts,
    GITHUB_REPOSITORY: repo.fullName,
    GITHUB_REF: ref,
    SHA_REF: repo.tip(ref.replace('refs/heads/', '')),
    GITHUB_SERVER_URL: github.url,
    GITHUB_API_URL: github.url,
    GITHUB_GRAPHQL_URL: `${github.url}/graphql`,
  };
  // act gives every job the same token.
  const token = repo.jobToken({
    ...{ actions: 'write', contents: 'write', issues: 'write', 'pull-requests': 'write' },
    ...{ checks: 'read', statuses: 'read' },
  });
  const args = [
    ...[event, '--json', `--workflows=${copy}`, `--eventpath=${eventFile}`, '--actor=owner'],
    ...['ubuntu-latest', 'ubuntu-slim'].map((label) => `--platform=${label}=-self-hosted`),
    ...['--action-offline-mode', '--no-skip-checkout', '--no-cache-server', '--container-daemon-socket=-'],
    ...['--artifact-server-addr=127.0.0.1', '--cache-server-addr=127.0.0.1', `--secret=GITHUB_TOKEN=${token}`],
    ...Object.entries(jobEnv).map(([name, value]) => `--env=${name}=${value}`),
    ...standIns,
  ];
  const env = {
    // GitHub runs the action on Node 24.
    PATH: [process.env.NODE24_BIN, process.env.PATH].filter(Boolean).join(delimiter),
    HOME: scratch,
    DOCKER_HOST: `unix://${join(scratch, 'no-docker.sock')}`,
    ACT_DISABLE_VERSION_CHECK: '1',
  };
  const output = await new Promise<string>((resolve, reject) => {
    execFile('act', args, { cwd: scratch, env }, (error, stdout, stderr) =>
      typeof error?.code === 'string' ? reject(error) : resolve(stdout + stderr),
    );
  });
  const lines = output.split('\n').map((line) => (line.startsWith('{') ? JSON.parse(line) : { msg: line }));
  const ended = lines.filter(({ jobResult }) => jobResult && jobResult !== 'skipped');
  return {
    jobs: Object.fromEntries(ended.map(({ jobID, jobResult }) => [jobID, jobResult])),
    log: lines.map(({ msg }) => msg).join('\n'),
  };
}
