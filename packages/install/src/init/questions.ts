import type { Policy } from '@open-autonomy/core';

/** What `init` may need to ask. */
export interface Questions {
  tests(): Promise<string[]>;
  modelAccess(): Promise<Policy['gh-actions']['model_access'] | undefined>;
}

export const NO_QUESTIONS: Questions = { tests: async () => [], modelAccess: async () => undefined };
