import type { Substrate, SubstrateCompiler } from '@open-autonomy/core';
import { ghActionsCompiler } from '@open-autonomy/substrate-github/compile';
import { localCompiler } from '@open-autonomy/substrate-local/compile';
import { openRuntime } from '../package-files.ts';

export function compilerFor(substrate: Substrate): SubstrateCompiler {
  return substrate === 'local' ? localCompiler : ghActionsCompiler(openRuntime);
}
