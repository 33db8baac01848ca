import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PROFILES_DIR } from '@open-autonomy/install/package-files';
import { expect, test } from 'vitest';
import { cli, folderWith } from './adoption.ts';

const CATALOGUE = join(PROFILES_DIR, 'catalogue');

// Each scenario compiles its agent alone, with a reviewer if it proposes.
test.each(readdirSync(CATALOGUE).filter((name) => name !== 'ir.yml'))('%s passes its scenario', async (name) => {
  const { stdout, stderr } = await cli(folderWith(), ['simulate', '--scenario', join(CATALOGUE, name, 'scenario.yml')]);
  expect(stdout + stderr).toContain(`${name} passed`);
});
