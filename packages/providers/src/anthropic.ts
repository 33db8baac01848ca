import { asJson, indent, readBearer, UUID } from './oauth.ts';
import type { ProviderKind } from './provider.ts';

const AUDIENCE = 'https://api.anthropic.com';
const OAUTH_BETA = 'oauth-2025-04-20';

export const anthropic: ProviderKind = {
  title: 'Anthropic',
  usualModel: 'claude-sonnet-5-5',
  wires: ['messages'],
  keyHeader: 'x-api-key',
  chatCapField: 'max_tokens',
  countsTokens: true,
  identifiers: [
    {
      name: 'ANTHROPIC_WORKSPACE_ID',
      about: 'the workspace, if the key or the rule is not bound to one',
      example: 'wrkspc_01AbC',
      form: /^(?:wrkspc_\w+|default)$/,
      usual: '',
    },
  ],
  baseUrl: () => 'https://api.anthropic.com',
  address: ({ path }) => ({ path: `/v1${path}` }),
  keyedHeaders: ({ ANTHROPIC_WORKSPACE_ID: id }): Record<string, string> =>
    id ? { 'anthropic-workspace-id': id } : {},
  federation: {
    identifiers: [
      { name: 'ANTHROPIC_FEDERATION_RULE_ID', about: 'the rule', example: 'fdrl_01AbC', form: /^fdrl_\w+$/ },
      {
        name: 'ANTHROPIC_ORGANIZATION_ID',
        about: 'your organization',
        example: '0b8e7d5c-1a2b-4c3d-8e9f-0a1b2c3d4e5f',
        form: UUID,
      },
      { name: 'ANTHROPIC_SERVICE_ACCOUNT_ID', about: 'the service account', example: 'svac_01AbC', form: /^svac_\w+$/ },
    ],
    audience: () => AUDIENCE,
    exchangeUrl: (_, baseUrl) => `${baseUrl}/v1/oauth/token`,
    exchange: (values, assertion) =>
      asJson(
        {
          grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
          assertion,
          federation_rule_id: values.ANTHROPIC_FEDERATION_RULE_ID,
          organization_id: values.ANTHROPIC_ORGANIZATION_ID,
          service_account_id: values.ANTHROPIC_SERVICE_ACCOUNT_ID,
          workspace_id: values.ANTHROPIC_WORKSPACE_ID || undefined,
        },
        { 'anthropic-beta': `${OAUTH_BETA},oidc-federation-2026-04-01` },
      ),
    readCredential(answer) {
      const token = readBearer(answer);
      return (
        token && {
          ...token,
          present: async (call) => ({
            ...(await token.present(call)),
            'anthropic-beta': [call.headers['anthropic-beta'] ?? [], OAUTH_BETA].flat().join(','),
          }),
        }
      );
    },
    trustRule: ({ issuer, subject, repositoryId, ref }) => [
      'In the Claude Console, under Settings > Workload identity:',
      `1. Add the issuer ${issuer}, with its keys found by discovery.`,
      '2. Add a service account, and make it a member of the workspace that is to pay.',
      '3. Add a rule for that issuer and account, with the scope workspace:inference and this match:',
      ...indent(
        JSON.stringify(
          { subject_prefix: subject, audience: AUDIENCE, claims: { repository_id: String(repositoryId), ref } },
          null,
          2,
        ),
      ),
    ],
    history: "the Console's authentication history",
    permission: 'the scope workspace:inference, in a workspace that the service account belongs to',
  },
};
