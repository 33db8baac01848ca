/** Which models and harnesses the agents use in a simulation. */
import {
  findHarness,
  type Installation,
  listModelAgents,
  listModels,
  resolveModel,
  UserError,
  valueAt,
} from '@open-autonomy/core';
import { findProvider, isCloud, WIRE_NAMES } from '@open-autonomy/providers';
import type { Setting } from '../file/scenario-schema.ts';
import type { ModelRun } from '../model/stage.ts';
import type { Budget } from '../state.ts';
import type { Provider, RealModel } from './provider.ts';
import { startStageProxy } from './proxy.ts';

/** Variables outrank the policy, so an agent's own setting is overridden by its own variable. */
export function modelVariables(
  { repo }: Setting,
  installation: Installation | undefined,
  real?: RealModel,
): Record<string, string> {
  const own = Object.keys(installation?.policy.model.agents ?? {});
  const everywhere = (ending: string, value: string, isChosen: (path: string[]) => boolean): [string, string][] =>
    [undefined, ...own]
      .filter((agent) => !isChosen(agent === undefined ? ['model'] : ['model', 'agents', agent]))
      .map((agent) => [`PUBLIC_AGENT_${agent ? `${agent.toUpperCase().replaceAll('-', '_')}_` : ''}${ending}`, value]);
  const namesHarness = (path: string[]): boolean =>
    [['model'], path].some((place) => valueAt(repo?.policy, [...place, 'harness']) !== undefined) ||
    repo?.variables?.PUBLIC_AGENT_HARNESS !== undefined;
  // The default model follows the harness, and must not change with it.
  const kept = (installation ? listModelAgents(installation.profile) : []).flatMap(({ name }): [string, string][] => {
    const model = installation && resolveModel(installation.policy, name);
    const isReplaced = !real && model && findHarness(model.harness).model && !namesHarness(['model', 'agents', name]);
    return isReplaced ? [[`PUBLIC_AGENT_${name.toUpperCase().replaceAll('-', '_')}_MODEL`, model.name]] : [];
  });
  return Object.fromEntries([
    ...kept,
    ...everywhere('HARNESS', 'builtin', namesHarness),
    ...(real ? everywhere('MODEL', real.name, () => false) : []),
  ]);
}

/** A proxy would log in to a cloud as this machine. So the script takes the cloud's place, under its name. */
export function replaceClouds(installation: Installation, { env }: Provider): Record<string, string> {
  const clouds = listModels(installation).map(findProvider).filter(isCloud);
  const scripted = clouds.map((name) => [name, { base_url: env.OPENAI_BASE_URL, wires: WIRE_NAMES }]);
  return clouds.length > 0 ? { MODEL_PROVIDERS_JSON: JSON.stringify(Object.fromEntries(scripted)) } : {};
}

/** Of a real model, only the proxy's account is known. */
export function runsFrom(budgets: Budget[]): ModelRun[] {
  return budgets
    .filter(({ requests }) => requests > 0)
    .map(({ agent, item, run, requests }) => ({
      agent,
      item,
      run,
      requests,
      prompt: '',
      toolOutputs: [],
      problems: [],
    }));
}

async function objectionsTo(models: string[], { env }: Provider, folder: string): Promise<Map<string, string>> {
  const proxy = await startStageProxy(folder, env);
  return proxy.objectionsTo(models).finally(proxy.close);
}

export async function refuseUnusable({ name }: RealModel, provider: Provider, folder: string): Promise<void> {
  const objection = (await objectionsTo([name], provider, folder)).get(name);
  if (objection === undefined) return;
  const fix = 'A simulation takes these settings from your environment, or a price from --price.';
  throw new UserError(`${objection}\n${fix}`);
}

/** A user's policy may name a model that only their own proxy has a price for. The script plays it for nothing. */
export async function nominalPrices(
  { profile, policy }: Installation,
  provider: Provider,
  folder: string,
): Promise<Record<string, string>> {
  const models = new Set(profile.agents.map(({ name }) => resolveModel(policy, name).name));
  const unpriced = [...(await objectionsTo([...models], provider, folder)).keys()];
  const free = { input_usd_per_mtok: 0, output_usd_per_mtok: 0 };
  return { MODEL_PRICES_JSON: JSON.stringify(Object.fromEntries(unpriced.map((model) => [model, free]))) };
}
