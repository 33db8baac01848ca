import { asJson, JWT_TYPE, readBearer, TOKEN_EXCHANGE } from './oauth.ts';
import type { ProviderKind } from './provider.ts';

export const GOOGLE_SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
const POOL = 'open-autonomy';

export const vertex: ProviderKind = {
  title: 'Google Vertex',
  usualModel: 'vertex/claude-sonnet-5-5',
  wires: ['messages'],
  chatCapField: 'max_tokens',
  identifiers: [
    { name: 'VERTEX_PROJECT_ID', about: 'the project', example: 'my-project', form: /^[a-z\d][a-z\d.:-]+$/ },
    {
      name: 'VERTEX_REGION',
      about: 'the region',
      example: 'us-east5',
      form: /^(?:global|us|eu|[a-z]+-[a-z]+\d+)$/,
      usual: 'global',
    },
  ],
  baseUrl({ VERTEX_REGION: region }) {
    if (region === 'global') return 'https://aiplatform.googleapis.com';
    const isMultiRegion = region === 'us' || region === 'eu';
    return `https://${isMultiRegion ? `aiplatform.${region}.rep` : `${region}-aiplatform`}.googleapis.com`;
  },
  address({ path, model, isStream }, { VERTEX_PROJECT_ID: project, VERTEX_REGION: region }) {
    const models = `/v1/projects/${project}/locations/${region}/publishers/anthropic/models`;
    const changes = { anthropic_version: 'vertex-2023-10-16' };
    if (path.endsWith('/count_tokens')) return { path: `${models}/count-tokens:rawPredict`, changes };
    const name = encodeURIComponent(model).replace('%40', '@');
    return {
      path: `${models}/${name}:${isStream ? 'streamRawPredict' : 'rawPredict'}`,
      changes: { ...changes, model: undefined },
    };
  },
  priceList: 'google',
  surcharge: (values) => (values.VERTEX_REGION === 'global' ? 1 : 1.1),
  federation: {
    identifiers: [
      {
        name: 'VERTEX_IDENTITY_PROVIDER',
        about: "the pool's provider",
        around: /^(?:https:)?\/\/iam\.googleapis\.com\//,
        example: `projects/123456789/locations/global/workloadIdentityPools/${POOL}/providers/github`,
        form: /^projects\/\d+\/locations\/global\/workloadIdentityPools\/[a-z\d-]+\/providers\/[a-z\d-]+$/,
      },
    ],
    audience: (values) => `https://iam.googleapis.com/${values.VERTEX_IDENTITY_PROVIDER}`,
    exchangeUrl: () => 'https://sts.googleapis.com/v1/token',
    exchange: (values, jwt) =>
      asJson({
        audience: `//iam.googleapis.com/${values.VERTEX_IDENTITY_PROVIDER}`,
        grantType: TOKEN_EXCHANGE,
        requestedTokenType: 'urn:ietf:params:oauth:token-type:access_token',
        scope: GOOGLE_SCOPE,
        subjectTokenType: JWT_TYPE,
        subjectToken: jwt,
      }),
    readCredential: readBearer,
    trustRule({ issuer, repositoryId, ref }) {
      // Each repository gets a pool of its own, so that a second one needs no change to the first one's rule.
      const pool = `${POOL}-${repositoryId}`;
      const place = '--project=YOUR_PROJECT_ID --location=global';
      const name = `projects/YOUR_PROJECT_NUMBER/locations/global/workloadIdentityPools/${pool}`;
      return [
        'Turn the model on in Model Garden, and run:',
        `   gcloud iam workload-identity-pools create ${pool} ${place}`,
        `   gcloud iam workload-identity-pools providers create-oidc github ${place} \\`,
        `     --workload-identity-pool=${pool} --issuer-uri=${issuer} \\`,
        '     --attribute-mapping=google.subject=assertion.repository_id \\',
        `     --attribute-condition='${`assertion.repository_id == "${repositoryId}" && assertion.ref == ${JSON.stringify(ref)}`.replaceAll("'", "'\\''")}'`,
        '   gcloud projects add-iam-policy-binding YOUR_PROJECT_ID --role=roles/aiplatform.user \\',
        `     --member=principal://iam.googleapis.com/${name}/subject/${repositoryId}`,
        `The pool's provider is then ${name}/providers/github.`,
      ];
    },
    history: "the Security Token Service's audit log",
    permission: 'the role roles/aiplatform.user, and the model turned on in Model Garden',
  },
};
