/** The providers that the settings turn on. */

import { UserError } from '@open-autonomy/core/user-error';
import {
  COMPATIBLE,
  checkIdentifier,
  type Identifier,
  isCloud,
  PROVIDERS,
  type ProviderKind,
  tidyIdentifier,
  type Values,
} from '@open-autonomy/providers';
import type { Login } from '../login/login.ts';
import { OWN_PROVIDERS, parseJsonSetting } from '../settings-json.ts';
import { httpUrl, type SettingsReader } from '../settings-reader.ts';

export interface Provider extends Omit<ProviderKind, 'title' | 'baseUrl'> {
  title?: string;
  name: string;
  baseUrl: string;
  values: Values;
  apiKey: string | undefined;
  /** Takes the place of a key. */
  login?: Login | undefined;
}

/** Gives a cloud its credentials. */
export type CloudLogin = (provider: Provider) => Login | undefined;

export function readValues(read: SettingsReader, identifiers: Identifier[]): Values {
  const entries = identifiers.map((identifier) => {
    const value = tidyIdentifier(identifier, read.text(identifier.name));
    const fault = checkIdentifier(identifier, value);
    if (fault) throw new UserError(fault);
    return [identifier.name, value || identifier.usual];
  });
  return Object.fromEntries(entries);
}

export function readProvider(read: SettingsReader, name: string, kind: ProviderKind): Provider {
  const prefix = name.toUpperCase();
  const values = readValues(read, kind.identifiers ?? []);
  const baseUrl = read.url(`${prefix}_BASE_URL`) ?? kind.baseUrl(values);
  if (kind.address && baseUrl.endsWith('/v1'))
    throw new UserError(`${prefix}_BASE_URL must not end in /v1: the proxy adds that.`);
  // A look-alike at another address may only estimate tokens, and may not know the tiers.
  const isOriginal = baseUrl === kind.baseUrl(values);
  return {
    ...kind,
    name,
    baseUrl,
    values,
    apiKey: kind.keyHeader && read.secret(`${prefix}_API_KEY`),
    countsTokens: Boolean(kind.countsTokens) && (read.switch(`${prefix}_COUNTS_TOKENS`) ?? isOriginal),
    listedTier: isOriginal ? kind.listedTier : undefined,
  };
}

/** The variables of which any one turns a provider on. */
export function listSwitches(name: string, { identifiers = [], free }: ProviderKind): string[] {
  if (isCloud(name)) return identifiers.slice(0, 1).map((identifier) => identifier.name);
  const endings = free ? ['BASE_URL', 'API_KEY'] : ['API_KEY', 'BASE_URL'];
  return endings.map((ending) => `${name.toUpperCase()}_${ending}`);
}

function readOwnProviders(read: SettingsReader): Provider[] {
  const own = parseJsonSetting('MODEL_PROVIDERS_JSON', read.text('MODEL_PROVIDERS_JSON') ?? '{}', OWN_PROVIDERS);
  return Object.entries(own).map(([name, entry]): Provider => {
    if (Object.hasOwn(PROVIDERS, name) && !isCloud(name)) {
      throw new UserError(`MODEL_PROVIDERS_JSON names the preset ${name}. Set ${name.toUpperCase()}_BASE_URL instead.`);
    }
    const apiKey = entry.api_key_env && read.secret(entry.api_key_env);
    if (entry.api_key_env && !apiKey) {
      throw new UserError(`The variable that api_key_env names for ${name} in MODEL_PROVIDERS_JSON is not set.`);
    }
    return {
      ...COMPATIBLE,
      name,
      apiKey,
      values: {},
      baseUrl: httpUrl(`${name}.base_url in MODEL_PROVIDERS_JSON`, entry.base_url),
      wires: entry.wires ?? COMPATIBLE.wires,
      chatCapField: entry.chat_cap_field ?? COMPATIBLE.chatCapField,
    };
  });
}

/**
 * The providers that the settings turn on. An operator's own provider may have a cloud's name, and then takes its
 * place.
 */
export function readProviders(read: SettingsReader, logIn: CloudLogin): Provider[] {
  const own = readOwnProviders(read);
  const listed = Object.entries(PROVIDERS)
    .filter(([name, kind]) => listSwitches(name, kind).some((variable) => read.text(variable)))
    .filter(([name]) => !own.some((provider) => provider.name === name))
    .map(([name, kind]) => readProvider(read, name, kind));
  return [...listed.map((provider) => ({ ...provider, login: logIn(provider) })), ...own];
}
