import { DEFAULT_POLICY, readService } from '@open-autonomy/core';
import type { StartService } from '@open-autonomy/github-simulator';
import {
  findToolchainVariables,
  onLoopback,
  openSandbox,
  openServices,
  probeSandbox,
  withoutVirtualEnvironment,
} from '@open-autonomy/harness';
import type { StageOptions } from '@open-autonomy/scenarios';

/** What a simulation's jobs get of this machine. */

/**
 * The network proxy's variables, with the loopback exempt. The simulator and the model's stand-in are there, where no
 * proxy can reach.
 */
function describeProxy(env: NodeJS.ProcessEnv): Record<string, string> {
  const named = Object.entries(env).flatMap(([name, value]) =>
    /^(?:https?|all)_proxy$/i.test(name) && value ? [[name, value]] : [],
  );
  const direct = [env.no_proxy || env.NO_PROXY, 'localhost,127.0.0.1'].filter(Boolean).join();
  return named.length > 0 ? { ...Object.fromEntries(named), NO_PROXY: direct, no_proxy: direct } : {};
}

/** The variables that tell jobs where the toolchains are, since jobs have a home of their own. */
export function describeToolchains(): Record<string, string> {
  return {
    ...describeProxy(process.env),
    ...findToolchainVariables(process.env),
    PATH: withoutVirtualEnvironment(process.env.PATH ?? '', process.env),
  };
}

function serviceStarter(enabled: boolean, env: Record<string, string>): StartService {
  return async (name, written) => {
    const sandbox = await openSandbox({ ...DEFAULT_POLICY.sandbox, enabled }, env);
    const services = onLoopback(openServices({ env, sandbox }, {}));
    const stop = (): Promise<void> => services.close().then(sandbox.close);
    const service = readService(name, written);
    const ports = await services.use([service], !String(written.ports).includes(':')).catch(async (error: unknown) => {
      await stop();
      throw error;
    });
    return {
      stop,
      ports: Object.fromEntries(service.ports.map(({ port, target }) => [target, String(ports.get(port))])),
    };
  };
}

export async function describeMachine(
  given?: Record<string, string>,
): Promise<Pick<StageOptions, 'hasSandbox' | 'runnerEnv' | 'startService'>> {
  const [hasSandbox, runnerEnv] = [(await probeSandbox()).kind === 'works', { ...describeToolchains(), ...given }];
  return { hasSandbox, runnerEnv, startService: serviceStarter(hasSandbox, runnerEnv) };
}
