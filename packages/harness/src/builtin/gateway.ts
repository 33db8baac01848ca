import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { Ajv } from 'ajv';
import { clip } from '../clip.ts';
import { describeError, type Run, type Tool } from '../run.ts';
import type { ToolCall, ToolOutput, ToolSpec } from './conversation.ts';

const MAX_OUTPUT_CHARS = 30_000;

/** Describes what a call would change, if anything. The tool decides that, and the model has no say in it. */
function describeChange(tool: Tool, input: unknown): string | undefined {
  if (tool.describeChange) return tool.describeChange(input as never);
  return tool.needs || tool.origin ? `Use ${tool.name} with ${JSON.stringify(input)}` : undefined;
}

/** The one way from a model to a tool: it checks the call, then bounds, redacts and journals the output. */
export class Gateway {
  readonly #run: Run;
  readonly #allowed: Tool[];
  // Types are coerced, because small models write numbers as strings.
  readonly #ajv = new Ajv({ coerceTypes: true, meta: false, validateSchema: false });
  /** The state of each file when an edit of it failed. */
  readonly #failedEdits = new Map<string, string>();

  constructor(run: Run, tools: Tool[]) {
    this.#run = run;
    this.#allowed = tools.filter(({ needs }) => !needs || run.tools[needs]);
  }

  get tools(): ToolSpec[] {
    return this.#allowed.map(({ name, description, parameters }) => ({ name, description, parameters }));
  }

  async call(call: ToolCall): Promise<ToolOutput> {
    // Check a copy, since checking coerces values and the history must keep the call as the model wrote it.
    const input = structuredClone(call.input);
    const tool = this.#allowed.find(({ name }) => name === call.name);
    const { ok, raw } = await this.#use(call.name, tool, input).then(
      (output) => ({ ok: true, raw: output }),
      (error: unknown) => ({ ok: false, raw: describeError(error) }),
    );
    if (tool?.needs === 'write' && typeof input?.path === 'string') {
      const path = this.#normal(input.path);
      if (ok) this.#failedEdits.delete(path);
      else this.#failedEdits.set(path, this.#describeState(path));
    }
    const text = clip(this.#run.redact(raw), MAX_OUTPUT_CHARS) || '(no output)';
    this.#run.journal('tool', { id: call.id, name: call.name, input, ok, output: text });
    const { listener } = this.#run;
    listener?.watch({ kind: 'tool', name: call.name, input, ok });
    // In a conversation even a verbatim tool's output is masked, since what the model reads may be sent on to a chat
    // service.
    return { call, ok, text: (ok && tool?.verbatim && !listener && clip(raw, MAX_OUTPUT_CHARS)) || text };
  }

  /** Files whose edit failed, that nothing has changed since, and that the model has not given up. */
  unmadeEdits(abandoned: string[]): string[] {
    const givenUp = new Set(abandoned.map((path) => this.#normal(path)));
    return [...this.#failedEdits]
      .filter(([path, state]) => !givenUp.has(path) && this.#describeState(path) === state)
      .map(([path]) => path);
  }

  async #use(name: string, tool: Tool | undefined, input: unknown): Promise<string> {
    if (!tool) {
      const names = this.#allowed.map((allowed) => allowed.name).join(', ');
      throw new Error(`This agent has no tool "${name}". It has ${names}.`);
    }
    if (!input) throw new Error('The arguments are not a JSON object. If they were cut off, do less in one call.');
    if (!tool.origin && !this.#ajv.validate(tool.parameters, input)) {
      throw new Error(this.#ajv.errorsText(undefined, { dataVar: 'arguments' }));
    }
    const { listener } = this.#run;
    const change = listener && describeChange(tool, input);
    if (change && !(await listener.allows(change)))
      throw new Error('This was not allowed, so nothing was done. Do not try it again.');
    return tool.use(input as never, this.#run);
  }

  #normal(path: string): string {
    return relative(this.#run.workspace, resolve(this.#run.workspace, path));
  }

  #describeState(path: string): string {
    try {
      const { size, ctimeNs } = statSync(resolve(this.#run.workspace, path), { bigint: true });
      return `${size} ${ctimeNs}`;
    } catch (error) {
      return describeError(error);
    }
  }
}
