import type { ModelRequest } from './exchange.ts';
import { Player } from './player.ts';
import type { ModelEntry, ModelScript, Performance } from './script.ts';

export interface ModelRun {
  agent: string;
  item: number | null;
  run: string;
  requests: number;
  /** The instructions and the prompt, as the first request held them. */
  prompt: string;
  toolOutputs: string[];
  /** Where the script and the run did not fit: an agent without an entry, or required text that was missing. */
  problems: string[];
}

export interface Scene {
  run: ModelRun;
  player: Player;
}

const HEADER = /^Agent: (.+)\r?\nItem: (?:#(\d+)|none)\r?\nRun: (.+)$/m;

/**
 * Matches the prompt of a helper that an agent delegates to. The script is the agent's, and says nothing for a helper.
 */
const HELPER = /^(?:.+\n)+Helper: /;

/** Tells runs apart, and gives each new one its entry of the script. */
export class Stage {
  readonly runs: ModelRun[] = [];
  readonly #script: ModelScript;
  readonly #expand: (text: string) => string | Promise<string>;
  readonly #scenes = new Map<string, { run: ModelRun; player: Promise<Player>; outputs: Set<string> }>();
  readonly #turns = new Map<string, number>();

  constructor(script: ModelScript, expand: (text: string) => string | Promise<string> = (text) => text) {
    this.#script = script;
    this.#expand = expand;
  }

  /** Records the request. Undefined when it is from no run of ours. */
  async enter(request: ModelRequest): Promise<Scene | undefined> {
    const [key, agent = '', item, id = ''] = HEADER.exec(request.userTexts.join('\n')) ?? [];
    if (!key) return undefined;
    let scene = this.#scenes.get(key);
    if (!scene) {
      const prompt = [...request.instructions, ...request.userTexts].join('\n\n');
      const run = {
        agent,
        item: item ? Number(item) : null,
        run: id,
        requests: 0,
        prompt,
        toolOutputs: [],
        problems: [],
      };
      const prefix = `call_${this.runs.push(run)}`;
      scene = { run, player: this.#cast(run).then((part) => new Player(part, prefix)), outputs: new Set() };
      this.#scenes.set(key, scene);
    }
    scene.run.requests++;
    for (const output of request.toolOutputs) {
      if (!scene.outputs.has(output.id)) scene.run.toolOutputs.push(output.text);
      scene.outputs.add(output.id);
    }
    const isHelper = request.userTexts.some((text) => text.startsWith(`${key}\n`) && HELPER.test(text));
    return {
      run: scene.run,
      player: isHelper ? new Player({ result: 'I found nothing.' }, 'helper') : await scene.player,
    };
  }

  async #cast(run: ModelRun): Promise<Performance> {
    const written = this.#nextEntry(run);
    const subject = run.item === null ? run.agent : `${run.agent} on #${run.item}`;
    if (!written) return misfit(run, `The scenario's \`model\` has no entry for ${subject}.`);
    const entry = (await this.#expanded(written)) as ModelEntry;
    const missing = [entry.require ?? []].flat().filter((text) => !run.prompt.includes(text));
    if (missing.length === 0) return entry;
    const quoted = missing.map((text) => JSON.stringify(text)).join(', ');
    return entry.otherwise ?? misfit(run, `The prompt of ${subject} lacks ${quoted}.`);
  }

  /** An item that has entries of its own goes through those. All other items share the rest. */
  #nextEntry({ agent, item }: ModelRun): ModelEntry | undefined {
    const all = Object.entries(this.#script).find(([name]) => name.toLowerCase() === agent.toLowerCase())?.[1] ?? [];
    const own = all.filter((entry) => entry.item === item);
    const entries = own.length > 0 ? own : all.filter((entry) => entry.item === undefined);
    const queue = own.length > 0 ? `${agent}#${item}` : agent;
    const turn = this.#turns.get(queue) ?? 0;
    this.#turns.set(queue, turn + 1);
    return entries[turn] ?? entries.at(-1);
  }

  async #expanded(value: unknown): Promise<unknown> {
    if (typeof value === 'string') return this.#expand(value);
    if (Array.isArray(value)) return Promise.all(value.map((inner) => this.#expanded(inner)));
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).map(async ([key, inner]) => [key, await this.#expanded(inner)]);
    return Object.fromEntries(await Promise.all(entries));
  }
}

function misfit(run: ModelRun, message: string): Performance {
  run.problems.push(message);
  return { error: { status: 400, message } };
}
