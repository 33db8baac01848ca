import { addPolicyModel, Catalog, explainObjection, keyedHeaders } from '@open-autonomy/agent-model-proxy';
import { describeError, type ModelSettings, POLICY_PATH, type Variables } from '@open-autonomy/core';
import { proxySettings } from '@open-autonomy/engine/embedded-proxy';
import { withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { listSome } from '@open-autonomy/gates';
import { failed, passed, type SetupFinding, skipped } from './finding.ts';

const TIMEOUT_MS = 10_000;

/** Asks the provider for its list of models, which checks the key and costs nothing. A cloud has none, so its login is tried. */
export async function checkModel(wanted: ModelSettings, variables: Variables): Promise<SetupFinding> {
  const { name } = wanted;
  const check = `model ${name}`;
  const settings = proxySettings(variables, '');
  addPolicyModel(settings, wanted, withSavedKeys(variables, wanted));
  const catalog = new Catalog(settings, Date.now);
  const objection = explainObjection(catalog, wanted);
  if (objection)
    return failed(check, objection, `Run \`open-autonomy model setup\`, or change \`model\` in ${POLICY_PATH}.`);

  const { provider, model } = catalog.route(name);
  const { baseUrl, login } = provider;
  if (login)
    return login.credential().then(
      () => passed(check, `This machine can log in to ${provider.name}, and the price is known. No call was made.`),
      (error: unknown) => failed(check, describeError(error), 'Then run this again.'),
    );
  const prefix = wanted.base_url ? 'MODEL_ENDPOINT' : provider.name.toUpperCase();
  const anthropic = provider.name === 'anthropic';
  const headers = { ...keyedHeaders(provider), ...(anthropic && { 'anthropic-version': '2023-06-01' }) };
  const address = `${baseUrl}${anthropic ? '/v1/models?limit=1000' : '/models'}`;
  const get = (url: string): Promise<Response | Error> =>
    fetch(url, { headers, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error: Error) => error);
  // OpenRouter lists its models to anyone, so only another route tells whether the key is good.
  const keyCheck = provider.marketplace ? await get(`${baseUrl}/key`) : undefined;
  const response = keyCheck instanceof Response && keyCheck.status === 401 ? keyCheck : await get(address);
  if (response instanceof Error) {
    return failed(
      check,
      `${baseUrl} could not be reached: ${describeError(response.cause ?? response)}.`,
      `Start it, or correct ${prefix}_BASE_URL.`,
    );
  }
  if (response.status === 401 || response.status === 403)
    return failed(check, `${baseUrl} refuses the key.`, `Correct ${prefix}_API_KEY.`);
  const listing = (await response.json().catch(() => undefined)) as
    | { object?: string; data?: { id?: string }[] | null; error?: { message?: string } }
    | undefined;
  if (/anthropic-workspace-id/.test(String(listing?.error?.message)))
    return failed(check, 'The key belongs to no workspace.', 'Set ANTHROPIC_WORKSPACE_ID to the one that is to pay.');
  // Accept a listing without an array too, since Ollama lists `null` while it has no model.
  if (!response.ok || !(Array.isArray(listing?.data) || listing?.object === 'list')) {
    const message = `${address} answered ${response.status}, with no list of models.`;
    return response.status >= 500
      ? failed(check, message, 'Try again later.')
      : skipped(check, message, `If runs fail, check ${prefix}_BASE_URL.`);
  }
  const ids = (listing.data ?? []).map(({ id }) => String(id));
  // A provider lists an alias under its dated name, and Ollama a model under its tag.
  if (ids.some((id) => id === model || id.replace(/:latest$|-\d{8}$/, '') === model)) {
    return passed(check, `${baseUrl} serves it, and its price is known.`);
  }
  const fix = provider.name === 'ollama' ? `Run \`ollama pull ${model}\`, or change` : 'Change';
  return failed(
    check,
    `${baseUrl} does not list ${model}.${ids.length > 0 ? ` It has ${listSome(ids)}.` : ''}`,
    `${fix} \`model.name\` in ${POLICY_PATH}.`,
  );
}
