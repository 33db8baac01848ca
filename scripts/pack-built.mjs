// Usage: node scripts/pack-built.mjs FOLDER [VERSION]
// Packs the present build into FOLDER/open-autonomy.tgz, as VERSION if one is given, to rehearse installs and upgrades.
// `npm pack` in the checkout would build again, under the feet of whatever else is running from dist/.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const [folder = '.', version] = process.argv.slice(2);
const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

mkdirSync(folder, { recursive: true });
const stage = mkdtempSync(resolve(folder, 'stage-'));
for (const path of manifest.files) cpSync(join(root, path), join(stage, path), { recursive: true });
writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...manifest, version: version ?? manifest.version }));
const name = execFileSync('npm', ['pack', '--silent', '--offline'], { cwd: stage, encoding: 'utf8' }).trim();
renameSync(join(stage, name), join(folder, 'open-autonomy.tgz'));
rmSync(stage, { recursive: true });
