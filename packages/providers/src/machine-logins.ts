/** A cloud's usual credentials on a maintainer's machine or a proxy's host. No job on GitHub has or loads this. */

import { signedWith } from './bedrock.ts';
import { AZURE_SCOPE } from './foundry.ts';
import { bearer } from './oauth.ts';
import type { Credential, Values } from './provider.ts';
import { GOOGLE_SCOPE } from './vertex.ts';

/** The expiry given to credentials that name none. It is short, since they may be replaced on disk. */
const soon = (): number => Date.now() + 10 * 60_000;

export const MACHINE_LOGINS: Record<string, { command: string; logIn(values: Values): Promise<Credential> }> = {
  bedrock: {
    command: 'aws sso login',
    async logIn(values) {
      const { defaultProvider } = await import('@aws-sdk/credential-provider-node');
      const keys = await defaultProvider({ ignoreCache: true })();
      return signedWith(keys, keys.expiration?.getTime() ?? soon(), values);
    },
  },
  vertex: {
    command: 'gcloud auth application-default login',
    async logIn({ VERTEX_PROJECT_ID: projectId = '' }) {
      const { GoogleAuth } = await import('google-auth-library');
      const client = await new GoogleAuth({ scopes: GOOGLE_SCOPE, projectId }).getClient();
      const { token } = await client.getAccessToken();
      return bearer(token ?? '', client.credentials.expiry_date ?? soon());
    },
  },
  foundry: {
    command: 'az login',
    async logIn() {
      const { DefaultAzureCredential } = await import('@azure/identity');
      const { token, expiresOnTimestamp } = await new DefaultAzureCredential().getToken(AZURE_SCOPE);
      return bearer(token, expiresOnTimestamp);
    },
  },
};
