import type { RequestRecord } from '../model/world.ts';

export interface RequestMatch {
  method?: string | undefined;
  /** A string matches any path that contains it. */
  path: string | RegExp;
  /** Only this job's requests, as `workflow/job`. */
  job?: string | undefined;
  /** How many matching requests to let through first. */
  skip?: number | undefined;
  /** How many to act on. One by default. */
  times?: number | undefined;
}

export interface Fault extends RequestMatch {
  /** 500 by default. 0 drops the connection. */
  status?: number | undefined;
  message?: string | undefined;
  headers?: Record<string, string> | undefined;
  /** `after` carries the request out and loses its answer. */
  when?: 'before' | 'after' | undefined;
  /** Marks the fault as a rate limit, which holds for the API and spares git. */
  isLimit?: boolean | undefined;
  /** When the fault ends by itself, by the simulator's clock. */
  until?: Date | undefined;
  /** Marks a fault that outlasts retries. The simulator does not wait for a job that is waiting it out. */
  isLasting?: boolean | undefined;
  /** Called for each request that it fails, git's included. */
  onMet?: (() => void) | undefined;
}

/** Rules that each apply to some of the requests that they match. */
export class RequestRules<Rule extends RequestMatch> {
  readonly #seen = new Map<Rule, number>();

  /** Returns a way to remove the rule. */
  add(given: Rule): () => void {
    const rule = { ...given };
    this.#seen.set(rule, 0);
    return () => void this.#seen.delete(rule);
  }

  take({ method, path, job }: RequestRecord, spares: (rule: Rule) => boolean = () => false): Rule | undefined {
    for (const [rule, seen] of this.#seen) {
      const hasPath = typeof rule.path === 'string' ? path.includes(rule.path) : path.search(rule.path) >= 0;
      if (!hasPath || spares(rule) || (rule.method?.toUpperCase() ?? method) !== method || (rule.job ?? job) !== job)
        continue;
      this.#seen.set(rule, seen + 1);
      const { skip = 0, times = 1 } = rule;
      if (seen >= skip && seen < skip + times) return rule;
    }
    return undefined;
  }
}
