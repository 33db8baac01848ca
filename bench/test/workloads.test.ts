import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';

const WORKLOADS = fileURLToPath(new URL('../workload', import.meta.url));

function checkout(name) {
  const folder = mkdtempSync(join(tmpdir(), 'workload-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(WORKLOADS, name, 'seed'), folder, { recursive: true });
  const read = (path) => parse(readFileSync(join(WORKLOADS, name, path), 'utf8'));
  const run = (command) => spawnSync(command, { shell: true, cwd: folder, encoding: 'utf8' });
  return {
    checksPass: () => read('seed/.open-autonomy/policy.yml').ci.commands.every((command) => run(command).status === 0),
    solve() {
      for (const command of read('model.yml').developer.flatMap((entry) => entry.shell)) {
        expect(run(command)).toMatchObject({ status: 0, stderr: '' });
      }
    },
    replace(path, from, to) {
      const text = readFileSync(join(folder, path), 'utf8');
      expect(text).toContain(from);
      writeFileSync(join(folder, path), text.replace(from, to));
    },
    hiddenFailures() {
      cpSync(join(WORKLOADS, name, 'hidden'), join(folder, 'hidden'), { recursive: true });
      const { stdout } = run('node --test-reporter=tap hidden/acceptance.test.mjs');
      expect(stdout).toMatch(/^# tests [1-9]/m);
      return stdout.match(/^not ok .*/gm) ?? [];
    },
  };
}

describe.each([
  ['docs-only', true, ['docs/options.md', '`50`', '`20`']],
  ['feature', true, ['src/report.mjs', String.raw`[",\r\n]`, '[",]']],
  ['test-fix', false, ['src/calendar.mjs', '[...merge(bookings),', '[...bookings.sort((a, b) => a[1] - b[1]),']],
  ['refactor', true, ['src/totals.mjs', 'Math.floor', 'Math.round']],
  ['self-driving-greenfield', true, ['src/count.mjs', String.raw`[\p{L}\p{M}]`, '[a-z]']],
])('the %s workload', (name, seedIsGreen, nearMiss) => {
  it('fails its hidden tests as seeded', () => {
    const repository = checkout(name);
    expect(repository.checksPass()).toBe(seedIsGreen);
    expect(repository.hiddenFailures()).not.toEqual([]);
  });

  it('passes them with the scripted solution, and fails a near miss that its own checks let through', () => {
    const repository = checkout(name);
    repository.solve();
    expect(repository.checksPass()).toBe(true);
    expect(repository.hiddenFailures()).toEqual([]);

    repository.replace(...nearMiss);
    expect(repository.checksPass()).toBe(true);
    expect(repository.hiddenFailures()).not.toEqual([]);
  });
});
