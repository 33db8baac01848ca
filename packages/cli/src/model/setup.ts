import {
  applyInstall,
  folderReader,
  type InstallPlan,
  listFederatedProviders,
  listModelAgents,
  loadInstallation,
  type ModelSettings,
  POLICY_PATH,
  type Policy,
  quote,
  quoteList,
  UserError,
  type Variables,
} from '@open-autonomy/core';
import { locateKeys, saveKey, withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { chooseHarness, toModelEdits } from '@open-autonomy/install/init/model-edits';
import { planInit } from '@open-autonomy/install/init/plan';
import { NO_QUESTIONS } from '@open-autonomy/install/init/questions';
import {
  checkIdentifier,
  findKind,
  findProvider,
  isCloud,
  listIdentifiers,
  nameKey,
  PROVIDERS,
  type ProviderName,
} from '@open-autonomy/providers';
import { checkModel } from '@open-autonomy/setup/doctor/model';
import { checkPrice } from '@open-autonomy/setup/doctor/prices';
import { askForIdentifier, findKnownIdentifiers } from '../setup/identifiers.ts';
import { show } from '../terminal/output.ts';
import { askForSecret, askPerson } from '../terminal/questions.ts';

/** Chooses the model: checks it and its key, writes the policy, and keeps the key for local runs. */

export interface ModelSetupFlags {
  dir: string;
  model?: string;
  baseUrl?: string;
  price?: { input: number; output: number };
  json?: boolean;
}

const OLLAMA_URL = 'http://127.0.0.1:11434/v1';

async function askUnlessGiven(given: string | undefined, question: string, how: string): Promise<string> {
  const answer = given ?? (process.stdin.isTTY ? await askPerson(`${question} `) : '');
  if (!answer) throw new UserError(`${question} ${how}`);
  return answer;
}

async function chooseProvider(given: string | undefined, { baseUrl }: ModelSetupFlags): Promise<ProviderName> {
  const names = [...Object.keys(PROVIDERS), 'endpoint'] as ProviderName[];
  const answer = await askUnlessGiven(
    given ?? (baseUrl && 'endpoint'),
    `Which provider (${names.join(', ')})?`,
    'Name it: open-autonomy model setup anthropic',
  );
  const provider = names.find((name) => name === answer.toLowerCase());
  if (!provider) throw new UserError(`There is no provider ${quote(answer)}. Choose one of ${quoteList(names)}.`);
  if (baseUrl && provider !== 'endpoint' && provider !== 'ollama')
    throw new UserError('--base-url is for the providers `endpoint` and `ollama`.');
  return provider;
}

async function chooseModel(
  provider: ProviderName,
  flags: ModelSetupFlags,
  { model: present }: Policy,
): Promise<ModelSettings> {
  const kind = findKind(provider);
  const given = await askUnlessGiven(flags.model ?? kind?.usualModel, 'Which model?', 'Name it with --model.');
  const isPrefixed = (kind?.free || isCloud(provider)) && !given.startsWith(`${provider}/`);
  const model: ModelSettings = {
    api: 'auto',
    mcp_servers: {},
    name: isPrefixed ? `${provider}/${given}` : given,
    harness: present.harness,
    ...(flags.price && { price: { input_usd_per_mtok: flags.price.input, output_usd_per_mtok: flags.price.output } }),
    ...(provider === 'endpoint' && {
      base_url: await askUnlessGiven(flags.baseUrl, 'At which address?', 'Give it with --base-url.'),
    }),
  };
  if (findProvider(model) !== provider)
    throw new UserError(`By its name, ${quote(given)} is a model of ${findProvider(model)}, and not of ${provider}.`);
  if (provider === 'endpoint' && !model.price)
    throw new UserError(
      'Give its dollars for a million tokens of input and of output, such as --price 3,15. If it is free, --price 0,0.',
    );
  return { ...model, harness: chooseHarness(model, present.harness) };
}

/** The variables that a run will need. An endpoint may take no key. */
async function askForAccess(
  provider: ProviderName,
  known: Variables,
  { baseUrl }: ModelSetupFlags,
): Promise<Record<string, string>> {
  const identifiers = listIdentifiers(provider, false);
  const values = findKnownIdentifiers(identifiers, known);
  for (const identifier of isCloud(provider) ? identifiers : []) {
    values[identifier.name] = await askForIdentifier(identifier, values[identifier.name]);
    const fault = checkIdentifier(identifier, values[identifier.name] ?? '');
    if (fault) throw new UserError(`${fault} Set it, or run this in a terminal.`);
  }
  if (provider === 'ollama') return { OLLAMA_BASE_URL: baseUrl ?? known.OLLAMA_BASE_URL ?? OLLAMA_URL };
  const name = nameKey(provider);
  if (name === undefined) return values;
  const key = await askForSecret(name, known[name]);
  if (!key && provider !== 'endpoint') throw new UserError(`No key was given. Set ${name}, or pipe the key in.`);
  return { ...values, [name]: key };
}

function describeNextStep(plan: InstallPlan): string {
  if (plan.substrate === 'local') return '';
  return {
    identity: ' Then push it, and run `open-autonomy provision`, which prints the trust rule and tries the model.',
    key: ' Then run `open-autonomy provision`, which stores the key as a secret.',
    proxy: ' Your model proxy needs the same access.',
  }[plan.policy['gh-actions'].model_access];
}

export async function runModelSetup(given: string | undefined, flags: ModelSetupFlags): Promise<void> {
  const { dir } = flags;
  const { profile, policy } = await loadInstallation(folderReader(dir));
  if (listModelAgents(profile).length === 0)
    return show(flags, { model: null }, () => 'No agent here calls a model, so no key is needed.');

  const provider = await chooseProvider(given, flags);
  const model = await chooseModel(provider, flags, policy);
  const { name, harness, base_url } = model;
  const { plan, changes } = await planInit(dir, { edits: toModelEdits(model, harness) }, NO_QUESTIONS);
  const known = withSavedKeys(process.env, model);
  // Ask for no key where jobs bring their own identity, unless a variable is set for runs on this machine.
  const [needed = ''] = [nameKey(provider) ?? [], listIdentifiers(provider, false).map((one) => one.name)].flat();
  const isForJobs = plan.substrate !== 'local' && listFederatedProviders(plan).includes(provider) && !known[needed];
  const access = isForJobs ? {} : await askForAccess(provider, known, flags);
  const finding = isForJobs
    ? checkPrice(model, 'Give it with --price.')
    : await checkModel(model, { ...process.env, ...access });
  if (finding.status === 'fail') throw new UserError(`${finding.message} ${finding.fix}\nNothing was changed.`);

  applyInstall(changes, dir);
  const kept = Object.entries(access).filter(([, value]) => value);
  for (const [variable, value] of kept) saveKey(process.env, base_url ?? variable, value);
  const keyFile = kept.length > 0 ? locateKeys(process.env) : null;
  show(flags, { provider, model: name, harness, key_file: keyFile, check: finding }, () =>
    [
      `${name}: ${finding.message}`,
      `${POLICY_PATH} now names it, with the harness ${harness}.`,
      keyFile &&
        `${kept.map(([variable]) => variable).join(' and ')} ${kept.length > 1 ? 'are' : 'is'} kept in ${keyFile}, which only you can read.`,
      `Next: commit the change.${describeNextStep(plan)}`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
}
