/** Polling stands in for the events of the checks on the default branch. */

import type { HostReader } from '@open-autonomy/runtime';

/** How long a tip is watched. A check that reports later is left to the sweep. */
const WATCH_MS = 60 * 60_000;

export class BranchWatcher {
  #tip: string | undefined;
  #since = 0;
  #seen = '';

  /** Whether a check has ended on the tip since the last look. */
  async hasNews(host: HostReader, tip: string): Promise<boolean> {
    if (tip !== this.#tip) [this.#tip, this.#since, this.#seen] = [tip, Date.now(), ''];
    if (Date.now() - this.#since > WATCH_MS) return false;
    const ended = (await host.checks(tip)).filter(({ state }) => state !== 'pending');
    const [before, now] = [this.#seen, ended.map(({ name, state }) => `${name} ${state}`).join('\n')];
    this.#seen = now;
    return now !== before;
  }
}
