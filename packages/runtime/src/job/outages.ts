/** A step that records paid work is tried again through a short outage. A longer one is for the substrate to wait out. */

import { isOutage, isRateLimit } from '../ports/code-host.ts';
import type { Services } from '../services.ts';

const PAUSE_SECONDS = [1, 2, 4, 8];

/** `step` must be safe to repeat. */
export async function throughOutage({ sleep, say }: Services, step: () => Promise<void>): Promise<void> {
  for (const seconds of PAUSE_SECONDS) {
    try {
      return await step();
    } catch (error) {
      // Do not retry on a rate limit. It lasts for minutes, and asking again meanwhile can prolong it.
      if (!isOutage(error) || isRateLimit(error)) throw error;
      say(`${error.message} This is tried again in ${seconds} s.`);
      await sleep(seconds * 1000);
    }
  }
  return step();
}
