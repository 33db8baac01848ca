/** `@actions/http-client` imports undici for one method, which only `getOctokit` calls. That would be 450 kB for nothing. */
export class ProxyAgent {
  constructor() {
    throw new Error('The runtime is built without undici.');
  }
}

export const { fetch } = globalThis;
