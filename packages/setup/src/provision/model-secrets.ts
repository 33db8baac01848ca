import { startGuard } from '@open-autonomy/agent-model-proxy/guard';
import { type Installation, listModelSecrets, listModels, type Variables } from '@open-autonomy/core';
import { TRIAL_TERMS, tryModel } from '@open-autonomy/harness';
import { lacking, NOT_ALLOWED, type RepositoryAccess, secretNames, unless } from '@open-autonomy/host-github';
import { findProvider, nameKey } from '@open-autonomy/providers';
import sodium from 'libsodium-wrappers';

/** The model keys that the repository lacks, or all of them when they are to be replaced. */
export async function listWantedKeys(
  access: RepositoryAccess,
  installation: Installation,
  replace: boolean,
): Promise<string[]> {
  const needed = listModelSecrets(installation);
  if (needed.length === 0 || replace) return needed;
  const info = (await unless([404], access.octokit.rest.repos.get({ ...access.repo })))?.data;
  return lacking(needed, (info && (await unless(NOT_ALLOWED, secretNames(access, info, undefined)))) ?? []);
}

/** Makes one tiny call to each model that the key is for, as a job would. Gives why that failed, if it did. */
export async function tryKey(installation: Installation, name: string, env: Variables): Promise<string | undefined> {
  for (const model of listModels(installation).filter((one) => nameKey(findProvider(one)) === name)) {
    const guard = await startGuard({ model, ...TRIAL_TERMS }, env);
    const objection = await tryModel(model, guard).finally(guard.close);
    if (objection) return `${model.name} did not answer. ${objection}`;
  }
  return undefined;
}

/** Stores a secret, sealed with the repository's public key as GitHub requires. */
export async function storeSecret({ octokit, repo }: RepositoryAccess, name: string, value: string): Promise<void> {
  const { actions } = octokit.rest;
  const [{ data }] = await Promise.all([actions.getRepoPublicKey({ ...repo }), sodium.ready]);
  const sealed = Buffer.from(sodium.crypto_box_seal(value, Buffer.from(data.key, 'base64'))).toString('base64');
  await actions.createOrUpdateRepoSecret({ ...repo, secret_name: name, encrypted_value: sealed, key_id: data.key_id });
}
