import { parseArgs } from 'node:util';
import { applyInstall } from '../packages/core/src/index.ts';
import { describeChanges } from '../packages/install/src/compile/describe.ts';
import { PACKAGE_ROOT } from '../packages/install/src/package-files.ts';
import { ownChanges } from './own-installation.ts';

const { values } = parseArgs({ options: { runtime: { type: 'boolean' } } });
const changes = await ownChanges(values.runtime ? 'built' : 'committed');
applyInstall(changes, PACKAGE_ROOT);
console.log(describeChanges(changes.filter(({ action }) => action !== 'keep')).join('\n') || 'Nothing changed.');
