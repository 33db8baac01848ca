import type { ModelRun } from '../model/stage.ts';

/** Keeps an agent's model from answering, so that a step can happen in the middle of its run. */
export class Hold {
  readonly agent: string;
  /** The run that was caught. */
  run: string | undefined;
  readonly #caught = new AbortController();
  #release: () => void = () => {};
  readonly #released = new Promise<void>((resolve) => {
    this.#release = resolve;
  });

  constructor(agent: string) {
    this.agent = agent;
  }

  get signal(): AbortSignal {
    return this.#caught.signal;
  }

  async meet({ agent, run }: ModelRun): Promise<void> {
    if (agent !== this.agent || (this.run ?? run) !== run) return;
    this.run = run;
    this.#caught.abort();
    await this.#released;
  }

  release(): void {
    this.#release();
  }
}
