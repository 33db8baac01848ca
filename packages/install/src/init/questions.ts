import type { Policy } from '@open-autonomy/core';
import type { ProviderName } from '@open-autonomy/providers';

/** What `init` may need to ask. */
export interface Questions {
  tests(): Promise<string[]>;
  modelAccess(): Promise<Policy['gh-actions']['model_access'] | undefined>;
  provider(): Promise<ProviderName | undefined>;
}

export const NO_QUESTIONS: Questions = {
  tests: async () => [],
  modelAccess: async () => undefined,
  provider: async () => undefined,
};
