import type { RequestRecord } from '../model/world.ts';
import { graphqlFaults } from './graphql.ts';
import { loadOpenApi } from './openapi.ts';

/**
 * Holds recorded requests and their answers against GitHub's published descriptions, and gives each fault once.
 * `openApiFile` is `generated/api.github.com.json` of `@octokit/openapi`.
 */
export async function checkTraffic(requests: RequestRecord[], openApiFile: string | undefined): Promise<string[]> {
  if (!openApiFile) throw new Error("Name GitHub's OpenAPI description. `.ci/install-tools` sets GITHUB_OPENAPI_FILE.");
  const openApi = await loadOpenApi(openApiFile);
  const faults = new Set<string>();
  for (const request of requests) {
    const own = request.path === '/graphql' ? await graphqlFaults(request) : openApi.describeFaults(request);
    for (const fault of own) faults.add(`${request.method} ${request.route ?? request.path}: ${fault}`);
  }
  return [...faults];
}
