import { chooseDialect, type Dialect } from './dialects.ts';
import type { ModelRequest, Say, ToolCall } from './exchange.ts';
import type { Performance } from './script.ts';

export type Move = Say | { error: { status: number; message: string; passes: boolean } } | { hang: true };

/** Plays one run. It moves on only when a call's output comes back, so a repeated request gets the same call. */
export class Player {
  readonly performance: Performance;
  readonly #prefix: string;
  /** How many scripted calls were done before each call that was sent, and then that one. */
  readonly #progress = new Map<string, number>();
  #errors = 0;
  #answers = 0;
  #unconfirmedResult: string | undefined;

  constructor(performance: Performance, prefix: string) {
    this.performance = performance;
    this.#prefix = prefix;
  }

  next(request: ModelRequest): Move {
    const { shell = [], tools = [], hang, loop } = this.performance;
    const dialect = chooseDialect(request.toolNames);
    const calls: ToolCall[] = [
      ...shell.map(dialect.shell),
      ...tools.map(({ name, input }) => ({ name, input, freeform: dialect.freeform?.includes(name) })),
    ];
    const last = request.toolOutputs.at(-1);
    const done = this.#progress.get(last?.id ?? '') ?? 0;

    const wait = last && dialect.wait?.(last.text);
    if (wait) return this.#send(wait, done);
    const call = calls[done];
    if (call) return this.#send(call, done + 1);
    const error = this.#error();
    if (error) return error;
    if (hang) return { hang };
    return loop ? this.#send(dialect.idle, done) : this.#answer(dialect, request, done);
  }

  #error(): Move | undefined {
    const { error } = this.performance;
    if (error === undefined) return undefined;
    const scripted = typeof error === 'number' ? { status: error } : error;
    const { status, message = 'The scripted provider failed.', times = Number.POSITIVE_INFINITY } = scripted;
    return this.#errors++ < times ? { error: { status, message, passes: Number.isFinite(times) } } : undefined;
  }

  #answer(dialect: Dialect, { toolOutputs, userTexts }: ModelRequest, done: number): Say {
    const last = toolOutputs.at(-1);
    // Claude Code may ask for a closing message after it has taken the result.
    const taken = dialect.knownBy === 'StructuredOutput' && last && !last.failed;
    if (taken && this.#unconfirmedResult === `${last.id} ${userTexts.length}`) return { text: 'Done.' };

    const { result: first, corrected = first } = this.performance;
    const result = this.#answers++ === 0 ? first : corrected;
    if (result === undefined) return { text: 'I have nothing to report.' };
    if (typeof result === 'string') return { text: result };
    if (!dialect.finish) return { text: JSON.stringify(result) };
    const say = this.#send({ name: dialect.finish, input: result }, done);
    this.#unconfirmedResult = `${say.call.id} ${userTexts.length}`;
    return say;
  }

  #send(call: ToolCall, progress: number): Extract<Say, { call: unknown }> {
    const id = `${this.#prefix}_${this.#progress.size + 1}`;
    this.#progress.set(id, progress);
    return { call: { ...call, id } };
  }
}
