import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Installation } from '@open-autonomy/core';
import { makeScratch, removeScratch, UserError, VARIABLES } from '@open-autonomy/core';
import { LOG_BRANCH } from '../decisions.ts';
import { Hold } from '../drive/hold.ts';
import { expandText, type Values } from '../drive/placeholders.ts';
import { type Listeners, Witness } from '../drive/witness.ts';
import { listUsers, type Setting } from '../file/scenario-schema.ts';
import type { State } from '../state.ts';
import type { RunningSubstrate, Substrate } from '../substrate.ts';
import { githubActions } from '../substrates/github-actions.ts';
import { findLatestTag } from './copy-folder.ts';
import { addToRuntime, buildFirstCommit, type Seeding } from './first-commit.ts';
import { Hosting, type HostingOptions, OWNER } from './hosting.ts';
import { modelVariables, nominalPrices, refuseUnusable, replaceClouds, runsFrom } from './models.ts';
import { type RealModel, realProvider, scriptedProvider } from './provider.ts';
import { DIRECTED_VARIABLES, TRIAGE_EVENTS, triagesOnEvents } from './triage.ts';
import { readBudgets, startIdentity, supplyKeys } from './without-proxy.ts';

export interface StageOptions extends Seeding, HostingOptions, Listeners {
  /** The default is GitHub Actions, in the simulator. */
  substrate?: Substrate | undefined;
  /** Takes the place of the scenario's script. */
  realModel?: RealModel | undefined;
  /** The repository's secrets, besides the scenario's. */
  secrets?: Record<string, string> | undefined;
  /** Whether a sandbox can start here. If not, a script plays without one, but a real model never does. */
  hasSandbox: boolean;
  /** Keeps the simulator's repositories and artifacts in a new folder inside this one. */
  keep?: string | undefined;
  /** Ends the jobs, so that the stage can be closed. */
  signal?: AbortSignal | undefined;
}

/** A repository on the simulator with a profile installed, what runs its agents, and a model behind them. */
export interface Stage {
  hosting: Hosting;
  substrate: RunningSubstrate;
  witness: Witness;
  /** The installation as it was compiled. Undefined if nothing was. */
  installation: Installation | undefined;
  values: Values;
  /** The providers' keys and credentials, with what each is. */
  secrets(): Map<string, string>;
  /** Catches the next request of this agent's model. */
  hold(agent: string): Hold;
  /** Gives a runtime that was installed in a clone what the first commit's was given. */
  completeRuntime(clone: string): void;
  state(): Promise<State>;
  close(): Promise<void>;
}

function newFolder(parent: string, prefix: string): string {
  mkdirSync(parent, { recursive: true });
  return realpathSync(mkdtempSync(join(parent, prefix)));
}

/** `base` is the folder that the scenario's paths are relative to. */
export async function startStage(scenario: Setting, base: string, options: StageOptions): Promise<Stage> {
  const began = performance.now();
  const { substrate: kind = githubActions, realModel, keep, signal } = options;
  const scratch = makeScratch();
  const cleanUps: (() => unknown)[] = [() => removeScratch(scratch)];
  const close = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  try {
    const branch = scenario.repo?.default_branch ?? 'main';
    const seeding = { ...options, scenario, base, target: kind.target, branch, runsInProcess: Boolean(options.action) };
    const { files, installation } = await buildFirstCommit(join(scratch, 'seed'), seeding);

    const holds: Hold[] = [];
    const provider = realModel
      ? realProvider(realModel)
      : await scriptedProvider(scenario.model ?? {}, {
          expand: (text) => expandText(text, values),
          async onRequest(run) {
            witness.modelAsked(run);
            for (const hold of holds) await hold.meet(run);
          },
        });
    cleanUps.push(provider.close);
    if (!realModel && installation) Object.assign(provider.env, replaceClouds(installation, provider));
    if (realModel) await refuseUnusable(realModel, provider, scratch);
    const isOwn = !realModel && options.dir !== undefined && installation;
    const prices = isOwn ? await nominalPrices(installation, provider, scratch) : {};

    const isConfined = options.hasSandbox || realModel !== undefined;
    const access = (kind.target !== 'local' && installation?.policy['gh-actions'].model_access) || 'proxy';
    if (access === 'identity' && (realModel || !isConfined))
      throw new UserError(
        realModel
          ? 'No real provider trusts the identity of a simulated job. Try a real model in a copy with `model_access: key`.'
          : '`model_access: identity` needs the sandbox, which cannot start on this machine. `open-autonomy doctor` says why.',
      );
    const usesKey = installation && access !== 'proxy';
    if (usesKey && (realModel?.endpoint || realModel?.price))
      throw new UserError(
        'With `model_access: key`, set `model.base_url` and `model.price` in the policy, in place of --endpoint and --price.',
      );
    const keyAccess = usesKey ? supplyKeys(installation, provider, isConfined) : undefined;
    const repo = {
      ...scenario.repo,
      secrets: { ...options.secrets, ...keyAccess?.secrets, ...scenario.repo?.secrets },
    };

    const folder = keep === undefined ? join(scratch, 'github') : newFolder(keep, `${scenario.id}-`);
    const hosting = await Hosting.start({
      ...options,
      scenario: { ...scenario, repo },
      files,
      branch,
      folder,
      scratch,
      tag: options.dir === undefined ? undefined : findLatestTag(options.dir),
      app: installation?.policy['gh-actions'].app_client_id,
    });
    cleanUps.push(() => hosting.close());
    const witness = new Witness(hosting, began, options);

    const identity =
      access === 'identity' ? await startIdentity(hosting, provider, scenario.identity?.token_seconds) : undefined;
    if (identity) cleanUps.push(identity.close);

    const settings = Object.entries(scenario.proxy ?? {}).map(([name, value]) => [name, String(value)]);
    const audience = installation && { MODEL_PROXY_OIDC_AUDIENCE: installation.proxy.audience };
    const proxyEnv = { ...options.secrets, ...provider.env, ...prices, ...audience, ...Object.fromEntries(settings) };
    const running = await kind.start({
      hosting,
      folder: newFolder(scratch, 'substrate-'),
      proxyEnv,
      observer: witness,
    });
    cleanUps.push(() => running.stop());
    const substrate: RunningSubstrate = {
      ...running,
      settle: (limit) =>
        running.settle({ ...limit, signal: AbortSignal.any([limit.signal ?? [], signal ?? []].flat()) }),
    };

    const named = {
      repo: hosting.address.repository,
      github_url: hosting.address.serverUrl,
      proxy_url: running.proxyUrl,
    };
    const values: Values = { headsOf: (pull) => hosting.headsOf(pull), named: { ...named, scenario_dir: base } };
    const isDirected = !triagesOnEvents(scenario, installation);
    if (
      isDirected &&
      !installation?.profile.agents.some(({ triggers }) =>
        triggers.some((trigger) => trigger.kind === 'event' && trigger.event === 'issues'),
      )
    )
      hosting.repository.loseEvents(TRIAGE_EVENTS);
    const variables = {
      ...(isDirected && DIRECTED_VARIABLES),
      ...(keyAccess?.variables ?? { MODEL_PROXY_URL: running.proxyUrl }),
      ...identity?.variables,
      ...(!isConfined && { [VARIABLES.sandbox]: 'false' }),
      ...modelVariables(scenario, installation, realModel),
      ...scenario.repo?.variables,
    };
    for (const [name, value] of Object.entries(variables)) {
      hosting.setVariable(name, typeof value === 'string' ? expandText(value, values) : value);
    }

    const keys = Object.entries(provider.env).filter(([name]) => name.endsWith('_API_KEY'));
    return {
      hosting,
      substrate,
      witness,
      installation,
      values,
      secrets: () =>
        new Map([...keys.map(([name, key]) => [key, `The proxy's ${name}`] as const), ...(identity?.secrets ?? [])]),
      hold(agent) {
        const hold = new Hold(agent);
        holds.push(hold);
        cleanUps.push(() => hold.release());
        return hold;
      },
      completeRuntime: (clone) => addToRuntime(clone, options),
      async state() {
        const activity = await running.activity();
        const decisions = witness.decisionsAt(hosting.tip(LOG_BRANCH));
        const budgets = keyAccess ? readBudgets(decisions) : activity.budgets;
        return {
          ...hosting.state(),
          ...activity,
          people: [OWNER, ...Object.keys(listUsers(scenario))],
          maintainers: Object.entries({ [OWNER]: 'admin', ...listUsers(scenario) }).flatMap(([login, role]) =>
            ['admin', 'maintain', 'write'].includes(role) && !login.endsWith('[bot]') ? login : [],
          ),
          decisions,
          budgets,
          modelRuns: provider.runs ?? runsFrom(budgets),
        };
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
