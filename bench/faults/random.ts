import { createHash } from 'node:crypto';

/** The only source of chance in a history, so that its seed replays it. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = createHash('sha256').update(String(seed)).digest().readUInt32BE() || 1;
  }

  /** From 0 up to 1, by Marsaglia's xorshift. */
  fraction(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return probability > 0 && this.fraction() < probability;
  }

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  weighted<T>(choices: readonly (readonly [weight: number, choice: T])[]): T {
    let left = this.fraction() * choices.reduce((sum, [weight]) => sum + weight, 0);
    const [, choice] = choices.find(([weight]) => {
      left -= weight;
      return left < 0;
    }) as readonly [number, T];
    return choice;
  }
}
