import { findToolchainVariables, probeSandbox, withoutVirtualEnvironment } from '@open-autonomy/harness';
import type { StageOptions } from '@open-autonomy/scenarios';

/** What a simulation's jobs get of this machine. */

/** They have a home of their own, so they are told where the toolchains are. */
export function describeToolchains(): Record<string, string> {
  return {
    ...findToolchainVariables(process.env),
    PATH: withoutVirtualEnvironment(process.env.PATH ?? '', process.env),
  };
}

export async function describeMachine(
  runnerEnv?: Record<string, string>,
): Promise<Pick<StageOptions, 'hasSandbox' | 'runnerEnv'>> {
  return { hasSandbox: (await probeSandbox()).kind === 'works', runnerEnv: { ...describeToolchains(), ...runnerEnv } };
}
