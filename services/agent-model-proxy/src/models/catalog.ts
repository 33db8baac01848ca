import { findKind, findProvider, isCloud, PROVIDERS, type WireName } from '@open-autonomy/providers';
import { quoted, Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import { type Clock, MINUTE } from '../time.ts';
import { type Listing, listingAt, ownListing } from './listings.ts';
import { listSwitches, type Provider } from './providers.ts';

/** Where a model's calls go, and what they cost. */
export interface Route extends Listing {
  provider: Provider;
  /** The model's name at the provider. */
  model: string;
}

// Models that search the web on every call, at a cost that no field of the request bounds.
const SEARCHES = /search-(preview|api)|deep-research|(^|\/)sonar|:online/;
const PATHS: Record<WireName, string> = {
  messages: '/v1/messages',
  chat: '/v1/chat/completions',
  responses: '/v1/responses',
};

const UNCONFIGURED = Object.entries(PROVIDERS).map(
  ([name, kind]): Provider => ({ ...kind, name, baseUrl: '', values: {}, apiKey: undefined }),
);

export class Catalog {
  readonly #settings: Settings;
  readonly #now: Clock;
  readonly #routes = new Map<string, Route>();
  #minute = 0;

  constructor(settings: Settings, now: Clock) {
    this.#settings = settings;
    this.#now = now;
  }

  /**
   * Finds a model's route, or throws a refusal that names the fix. Without a wire, any that the provider speaks will
   * do.
   */
  route(model: string, wire?: WireName): Route {
    // Cache routes for a minute only, because prices can depend on the date and on the time of day.
    const minute = Math.floor(this.#now() / MINUTE);
    if (minute !== this.#minute) this.#routes.clear();
    this.#minute = minute;
    const route = this.#routes.get(`${wire} ${model}`) ?? this.#find(model, wire);
    this.#routes.set(`${wire} ${model}`, route);
    return route;
  }

  /** Why a run cannot use this model, if it cannot. */
  objection(model: string): Refusal | undefined {
    try {
      this.route(model);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  #find(model: string, wire: WireName | undefined): Route {
    const { allowedModels, providers } = this.#settings;
    const allows = (entry: string): boolean =>
      entry.endsWith('*') ? model.startsWith(entry.slice(0, -1)) : entry === model;
    if (allowedModels && !allowedModels.some(allows)) {
      const message = `This proxy does not allow the model ${quoted(model)}. It allows ${allowedModels.join(', ')}; its operator sets MODEL_PROXY_MODELS.`;
      throw new Refusal(403, 'model_not_allowed', message);
    }
    if (SEARCHES.test(model)) {
      throw new Refusal(
        400,
        'unbounded_cost',
        `The model ${quoted(model)} searches the web at a cost that cannot be bounded. Choose another.`,
      );
    }

    const routes = this.#candidates(model, providers);
    const route = routes.find(({ provider }) => !wire || provider.wires.includes(wire));
    if (route) return route;
    if (routes[0]) {
      const { name, wires } = routes[0].provider;
      const message = `The model ${quoted(model)} is served by ${name}, which takes ${wires.map((each) => PATHS[each]).join(' and ')}. Use a client that calls that, or another model.`;
      throw new Refusal(400, 'wrong_route', message);
    }
    throw this.#missing(model);
  }

  #candidates(model: string, providers: Provider[]): Route[] {
    const own = this.#settings.prices.get(model);
    // OpenRouter's own model names start with `anthropic/` and `openai/`, so those prefixes choose no provider.
    const named = providers.find(
      ({ name }) => name !== 'anthropic' && name !== 'openai' && model.startsWith(`${name}/`),
    );
    const byName = findProvider({ name: model });
    // A cloud's model never goes to another provider, nor another's model to a cloud.
    const chosen = own?.provider ?? named?.name ?? (isCloud(byName) ? byName : undefined);
    const eligible = providers.filter(({ name, free, keyHeader }) => (chosen ? name === chosen : keyHeader && !free));
    // Of the providers that could have a model of the operator's own, the likeliest by its name comes first.
    if (own) eligible.sort((a, b) => Number(b.name === byName) - Number(a.name === byName));

    return eligible.flatMap((provider) => {
      const given = provider === named ? model.slice(provider.name.length + 1) : model;
      const name = provider.nameModel?.(given) ?? given;
      // A name with a slash is a marketplace's, though the list may match it loosely to a maker's own.
      const isForeign =
        !own && !chosen && name.includes('/') && (provider.name === 'anthropic' || provider.name === 'openai');
      if (isForeign) return [];
      const listing = own ? ownListing(own) : listingAt(provider, name, this.#now());
      return listing ? [{ ...listing, provider, model: name }] : [];
    });
  }

  #missing(model: string): Refusal {
    const name = this.#candidates(model, UNCONFIGURED)[0]?.provider.name ?? '';
    const kind = findKind(name);
    if (kind) {
      const [setting] = listSwitches(name, kind);
      return new Refusal(
        400,
        'provider_not_configured',
        `This proxy has no provider for ${quoted(model)}. Its operator can set ${setting}.`,
      );
    }
    const example = `{${quoted(model)}: {"input_usd_per_mtok": 3, "output_usd_per_mtok": 15}}`;
    const message = `The model ${quoted(model)} has no price, so its cost cannot be capped. The proxy's operator can add one to MODEL_PRICES_JSON, such as ${example}`;
    return new Refusal(400, 'model_unpriced', message);
  }
}
