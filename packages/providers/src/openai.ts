import { asJson, JWT_TYPE, readBearer, TOKEN_EXCHANGE } from './oauth.ts';
import type { ProviderKind } from './provider.ts';

const AUDIENCE = 'https://api.openai.com/v1';
const ID = /^[\w-]+$/;

export const openai: ProviderKind = {
  title: 'OpenAI',
  usualModel: 'gpt-6.1-sol',
  wires: ['chat', 'responses'],
  keyHeader: 'authorization',
  chatCapField: 'max_completion_tokens',
  countsTokens: true,
  listedTier: 'default',
  baseUrl: () => 'https://api.openai.com/v1',
  federation: {
    identifiers: [
      { name: 'OPENAI_IDENTITY_PROVIDER_ID', about: 'the identity provider', example: 'idp_01AbC', form: ID },
      { name: 'OPENAI_SERVICE_ACCOUNT_ID', about: 'the service account', example: 'svc_acct_01AbC', form: ID },
      {
        name: 'OPENAI_WIF_AUDIENCE',
        about: "the provider's audience",
        example: AUDIENCE,
        form: /^\S+$/,
        usual: AUDIENCE,
      },
    ],
    audience: (values) => values.OPENAI_WIF_AUDIENCE ?? AUDIENCE,
    exchangeUrl: () => 'https://auth.openai.com/oauth/token',
    exchange: (values, jwt) =>
      asJson({
        grant_type: TOKEN_EXCHANGE,
        subject_token_type: JWT_TYPE,
        subject_token: jwt,
        identity_provider_id: values.OPENAI_IDENTITY_PROVIDER_ID,
        service_account_id: values.OPENAI_SERVICE_ACCOUNT_ID,
      }),
    readCredential: readBearer,
    trustRule: ({ issuer, repositoryId, ref }) => [
      "In the dashboard, under your organization's workload identity providers:",
      `1. Add a provider with the issuer ${issuer} and the audience ${AUDIENCE}.`,
      "2. Map these claims to a project's service account, with the permission api.model.request:",
      `   repository_id  ${repositoryId}`,
      `   ref            ${ref}`,
    ],
    history: "the provider's mappings in the dashboard",
    permission: 'the permission api.model.request, in a project that may use the model',
  },
};
