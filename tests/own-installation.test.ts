import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { GENERATED_PATH, isDrift, ROADMAP_PATH } from '../packages/core/src/index.ts';
import { readRoadmap } from '../packages/gates/src/index.ts';
import { workflowExposure } from '../packages/host-github/src/workflows/exposure.ts';
import { ownChanges } from '../scripts/own-installation.ts';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

describe("this repository's own installation", () => {
  it('has the workflows and the manifest that the profile compiles to', async () => {
    const generated = (await ownChanges('committed')).filter(
      ({ ownership, path }) => ownership === 'generated' && path !== GENERATED_PATH,
    );
    expect(generated.map(({ path }) => path)).toContain('.github/workflows/developer.yml');
    const stale = generated.filter(isDrift).map(({ action, path }) => `${action} ${path}`);
    expect(stale, 'Run `npm run refresh`, and commit the result').toEqual([]);
  });

  it('has a roadmap whose every item can be proved done', () => {
    const { items } = readRoadmap(ROADMAP_PATH, read(ROADMAP_PATH));
    expect(items).not.toEqual([]);
    expect(items.filter(({ proofGate, acceptance }) => !proofGate || acceptance.length === 0)).toEqual([]);
  });

  it('has a CI workflow that is safe to run on a proposal', () => {
    expect(workflowExposure(read('.github/workflows/ci.yml'))).toEqual([]);
  });
});
