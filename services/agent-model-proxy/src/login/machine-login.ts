import { describeError } from '@open-autonomy/core/user-error';
import { MACHINE_LOGINS } from '@open-autonomy/providers/machine-logins';
import type { Provider } from '../models/providers.ts';
import { readSettingsWith, type Settings } from '../settings.ts';
import type { Environment } from '../settings-reader.ts';
import { Login, loginRefusal } from './login.ts';

export function machineLogin({ name, values, federation }: Provider): Login | undefined {
  const cloud = MACHINE_LOGINS[name];
  if (!cloud) return undefined;
  const refuse = (error: unknown): never => {
    const cause = describeError(error).split('\n', 1)[0];
    throw loginRefusal(
      `No credentials for ${name} were found (${cause}). Log in as you usually do, such as with \`${cloud.command}\`.`,
    );
  };
  return new Login({
    obtain: () => cloud.logIn(values).catch(refuse),
    advice: `The login needs ${federation?.permission}.`,
  });
}

/** The settings of a proxy on a machine of its own, where a cloud is called with that machine's credentials. */
export function readSettings(env: Environment): Settings {
  return readSettingsWith(env, machineLogin);
}
