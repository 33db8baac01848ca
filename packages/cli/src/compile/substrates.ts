import { readFileSync } from 'node:fs';
import type { Substrate, SubstrateCompiler } from '@open-autonomy/core';
import { ghActionsCompiler } from '@open-autonomy/substrate-github';
import { RUNTIME_BUNDLE } from '../package-files.ts';

/** The local substrate runs from this package, so it adds no files. */
const localCompiler: SubstrateCompiler = {
  name: 'local',
  compile: (profile, policy) => ({
    files: [],
    findings: [],
    enforced: [
      "Each result is checked against the agent's capabilities before it has any effect.",
      `The level is ${policy.autonomy.level}, with at most ${profile.maxConcurrent} runs at once.`,
    ],
    notEnforced: ['Isolation: agents and checks run as you, with your files and your network.'],
    nextSteps: ['Commit these files.', 'Run open-autonomy start.'],
  }),
};

export function compilerFor(substrate: Substrate): SubstrateCompiler {
  return substrate === 'local' ? localCompiler : ghActionsCompiler(readFileSync(RUNTIME_BUNDLE));
}
