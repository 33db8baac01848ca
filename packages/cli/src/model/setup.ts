import {
  applyInstall,
  findHarness,
  findProvider,
  folderReader,
  HARNESS_NAMES,
  HARNESSES,
  listModelAgents,
  listModelSecrets,
  loadInstallation,
  type ModelSettings,
  nameKey,
  POLICY_PATH,
  type Policy,
  type ProviderName,
  quote,
  quoteList,
  USUAL_MODEL,
  UserError,
} from '@open-autonomy/core';
import { locateKeys, saveKey, withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { planInit } from '@open-autonomy/install/init/plan';
import { NO_QUESTIONS } from '@open-autonomy/install/init/questions';
import { checkModel } from '@open-autonomy/setup/doctor/model';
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

const USUAL_MODELS: Record<ProviderName, string | undefined> = {
  anthropic: USUAL_MODEL,
  openai: HARNESSES.codex.model,
  openrouter: undefined,
  ollama: undefined,
  endpoint: undefined,
};

async function askUnlessGiven(given: string | undefined, question: string, how: string): Promise<string> {
  const answer = given ?? (process.stdin.isTTY ? await askPerson(`${question} `) : '');
  if (!answer) throw new UserError(`${question} ${how}`);
  return answer;
}

async function chooseProvider(given: string | undefined, { baseUrl }: ModelSetupFlags): Promise<ProviderName> {
  const names = Object.keys(USUAL_MODELS) as ProviderName[];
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
  const usual = USUAL_MODELS[provider];
  const harnesses = HARNESS_NAMES.filter((name) => [provider, 'all'].includes(findHarness(name).offeredFor ?? ''));
  const given = await askUnlessGiven(flags.model ?? usual, 'Which model?', 'Name it with --model.');
  const model: ModelSettings = {
    api: 'auto',
    mcp_servers: {},
    name: provider === 'ollama' ? given.replace(/^(?:ollama\/)?/, 'ollama/') : given,
    harness: harnesses.find((harness) => harness === present.harness) ?? harnesses[0] ?? 'builtin',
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
  return model;
}

/** The variable that a run will need, with its value. An endpoint may take no key. */
async function askForAccess(
  provider: ProviderName,
  model: ModelSettings,
  { baseUrl }: ModelSetupFlags,
): Promise<[name: string, value: string]> {
  const known = withSavedKeys(process.env, model);
  const name = nameKey(provider);
  if (name === undefined) return ['OLLAMA_BASE_URL', baseUrl ?? known.OLLAMA_BASE_URL ?? OLLAMA_URL];
  const key = await askForSecret(name, known[name]);
  if (!key && provider !== 'endpoint') throw new UserError(`No key was given. Set ${name}, or pipe the key in.`);
  return [name, key];
}

export async function runModelSetup(given: string | undefined, flags: ModelSetupFlags): Promise<void> {
  const { dir } = flags;
  const { profile, policy } = await loadInstallation(folderReader(dir));
  if (listModelAgents(profile).length === 0)
    return show(flags, { model: null }, () => 'No agent here calls a model, so no key is needed.');

  const provider = await chooseProvider(given, flags);
  const model = await chooseModel(provider, flags, policy);
  const { name, harness, price, base_url } = model;
  const edits = { 'model.name': name, 'model.harness': harness, 'model.price': price, 'model.base_url': base_url };
  const { plan, changes } = await planInit(dir, { edits }, NO_QUESTIONS);
  const [variable, value] = await askForAccess(provider, model, flags);
  const finding = await checkModel(model, { ...process.env, [variable]: value });
  if (finding.status === 'fail') throw new UserError(`${finding.message} ${finding.fix}\nNothing was changed.`);

  applyInstall(changes, dir);
  if (value) saveKey(process.env, base_url ?? variable, value);
  const keyFile = value ? locateKeys(process.env) : null;
  const onGitHub =
    listModelSecrets(plan).length > 0
      ? 'Then run `open-autonomy provision`, which stores the key as a secret.'
      : 'Your model proxy needs the key too.';
  show(flags, { provider, model: name, harness, key_file: keyFile, check: finding }, () =>
    [
      `${name}: ${finding.message}`,
      `${POLICY_PATH} now names it, with the harness ${harness}.`,
      keyFile && `${variable} is kept in ${keyFile}, which only you can read.`,
      `Next: commit the change.${plan.substrate === 'local' ? '' : ` ${onGitHub}`}`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
}
