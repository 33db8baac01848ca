// Installs the self-driving profile into a small project, and takes an issue to a merge on the simulator.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';
import { SAMPLE_FILES, SAMPLE_POLICY, sampleProject } from '../packages/scenarios/src/sample.ts';
import { writeFiles } from '../packages/scenarios/src/stage/git.ts';

const PROGRAM = fileURLToPath(new URL('../bin/open-autonomy.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'open-autonomy-demo-'));
const project = join(folder, 'greeter');

function show(heading: string, ...args: string[]): void {
  console.log(`\n${heading}\n\n$ open-autonomy ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, [PROGRAM, ...args], { cwd: folder, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

mkdirSync(project);
spawnSync('git', ['init', '--quiet', project]);
writeFiles(project, { ...SAMPLE_FILES, '.open-autonomy/policy.yml': stringify(SAMPLE_POLICY) });
writeFileSync(join(folder, 'scenario.yml'), stringify(sampleProject({}).scenario));
console.log(`The demo works in ${folder}, which has a small project and a scenario. It needs no account and no key.`);

show('1. Compile a profile into the project.', 'compile', 'self-driving', 'gh-actions', 'greeter');
show(
  '2. Run the generated workflows on a simulated GitHub. The first attempt will fail its test.',
  ...['simulate', 'greeter', '--scenario', 'scenario.yml', '--report', 'report.html'],
);
