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

/**
 * The variables that choose the models and harnesses. An agent with its own setting in the policy gets its own variable
 * to override it.
 */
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
  // Pin the model of an agent whose harness is replaced, because the default model would change with the harness.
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

/**
 * Puts the script in each cloud's place, under its name. Otherwise a proxy would log in to the cloud as this machine.
 */
export function replaceClouds(installation: Installation, { env }: Provider): Record<string, string> {
  const clouds = listModels(installation).map(findProvider).filter(isCloud);
  const scripted = clouds.map((name) => [name, { base_url: env.OPENAI_BASE_URL, wires: WIRE_NAMES }]);
  return clouds.length > 0 ? { MODEL_PROVIDERS_JSON: JSON.stringify(Object.fromEntries(scripted)) } : {};
}

/** Builds the runs from the proxy's budgets, which are all that is known of a real model. */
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

/** Prices unknown models at zero. A user's policy may name a model that only their own proxy has a price for. */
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
