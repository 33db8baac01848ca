import { asForm, indent, readBearer, UUID } from './oauth.ts';
import type { ProviderKind } from './provider.ts';

export const AZURE_SCOPE = 'https://ai.azure.com/.default';
const AUDIENCE = 'api://AzureADTokenExchange';
const SOME_UUID = '0b8e7d5c-1a2b-4c3d-8e9f-0a1b2c3d4e5f';

export const foundry: ProviderKind = {
  title: 'Microsoft Foundry',
  usualModel: 'foundry/claude-sonnet-5-5',
  wires: ['messages', 'chat', 'responses'],
  chatCapField: 'max_completion_tokens',
  identifiers: [
    {
      name: 'FOUNDRY_RESOURCE',
      about: "the resource's name",
      example: 'my-resource',
      around: /^https:\/\/|\.(?:services\.ai|openai|cognitiveservices)\.azure\.com.*$/gi,
      form: /^[a-z\d][a-z\d-]+$/i,
    },
    {
      name: 'FOUNDRY_DEPLOYMENT_TYPE',
      about: "the deployment's type, of which all but the global ones cost 10% more",
      example: 'GlobalStandard',
      form: /^[a-z ]+$/i,
      // Assume the dearer type, since a deployment's name does not tell its type and a cap must hold for both.
      usual: 'regional',
    },
  ],
  baseUrl: (values) => `https://${values.FOUNDRY_RESOURCE}.services.ai.azure.com`,
  address: ({ wire, path }) => ({ path: `/${wire === 'messages' ? 'anthropic' : 'openai'}/v1${path}` }),
  priceList: 'azure',
  surcharge: (values) => (/^global/i.test(values.FOUNDRY_DEPLOYMENT_TYPE ?? '') ? 1 : 1.1),
  federation: {
    identifiers: [
      { name: 'FOUNDRY_TENANT_ID', about: 'your Entra tenant', example: SOME_UUID, form: UUID },
      { name: 'FOUNDRY_CLIENT_ID', about: 'the application or managed identity', example: SOME_UUID, form: UUID },
    ],
    audience: () => AUDIENCE,
    exchangeUrl: (values) => `https://login.microsoftonline.com/${values.FOUNDRY_TENANT_ID}/oauth2/v2.0/token`,
    exchange: (values, jwt) =>
      asForm({
        grant_type: 'client_credentials',
        client_id: values.FOUNDRY_CLIENT_ID ?? '',
        client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
        client_assertion: jwt,
        scope: AZURE_SCOPE,
      }),
    readCredential: readBearer,
    trustRule: ({ issuer, subject, repositoryId }) => [
      'In Entra:',
      '1. Register an application, and give it the role Foundry User on the resource, and no other.',
      '2. Add this federated credential to it:',
      ...indent(
        JSON.stringify({ name: `open-autonomy-${repositoryId}`, issuer, subject, audiences: [AUDIENCE] }, null, 2),
      ),
      ...(subject.includes(`@${repositoryId}:`)
        ? []
        : [
            "Entra matches only the subject, and this one has the repository's name and not its id, so whoever next takes that name would pass.",
            'To bind it to the id, first turn on immutable subjects under Settings > Actions > OIDC, and run this again. That changes the subject for all your workflows.',
          ]),
    ],
    history: "Entra's sign-in log for service principals",
    permission: "the role Foundry User on the resource, and a deployment with the model's name",
  },
};
