/** Each provider's exchange and addresses, as its own documents give them. It shares no code with the product. */

import type { IncomingHttpHeaders } from 'node:http';
import { checkSignature } from './sigv4.ts';

export interface Arrival {
  url: URL;
  /** The request's path, after the provider's own prefix. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Grant {
  token: string;
  /** The two further parts of AWS's credentials. */
  keyId: string;
  secret: string;
  seconds: number;
}

export interface Answer {
  status: number;
  body: object | string;
}

export interface Vendor {
  /** What a maintainer would have stored. */
  identifiers: Record<string, string>;
  audience: string;
  /** The path of the token exchange, after the provider's base URL. */
  tokenPath: string;
  apiPath: string;
  /** The GitHub token, if all else in the request is as it must be. */
  readAssertion(arrival: Arrival): unknown;
  /** `left` is how long the GitHub token still lasts. */
  lifetime(left: number): number;
  grant(grant: Grant): Answer['body'];
  denial: Answer;
  /** The token of a call. */
  readToken(arrival: Arrival, find: (token: string) => Grant | undefined): string | undefined;
  expired: Answer;
  /** The same call to the model's maker. Undefined for one that the provider would not take. */
  translate(path: string, body: Record<string, unknown>): { path: string; body: object } | undefined;
}

const ORGANIZATION = '00000000-0000-4000-8000-000000000001';
const CLIENT = '00000000-0000-4000-8000-000000000002';
const ROLE = 'arn:aws:iam::000000000000:role/rehearsal';
const POOL = 'projects/1/locations/global/workloadIdentityPools/rehearsal/providers/github';
const EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
const JWT = 'urn:ietf:params:oauth:token-type:jwt';

/** The one field that varies, if the request has this type and these others. */
function expecting(type: 'json' | 'form', field: string, fixed: Record<string, string>): Vendor['readAssertion'] {
  return ({ headers, body }) => {
    if (
      !headers['content-type']?.startsWith(type === 'json' ? 'application/json' : 'application/x-www-form-urlencoded')
    )
      return undefined;
    const fields = type === 'json' ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    return Object.entries(fixed).every(([name, value]) => fields[name] === value) ? fields[field] : undefined;
  };
}

const readBearer = ({ headers }: Arrival): string | undefined =>
  headers['x-api-key'] ? undefined : /^Bearer (\S+)$/.exec(headers.authorization ?? '')?.[1];
const oauthGrant = ({ token, seconds }: Grant): object => ({
  access_token: token,
  token_type: 'Bearer',
  expires_in: seconds,
});
const asItIs: Vendor['translate'] = (path, body) => ({ path, body });
const byMaker: Vendor['translate'] = (path, body) => {
  const own = /^\/anthropic(\/v1\/messages.*)$|^\/openai(\/v1\/(?:responses|chat\/completions))$/.exec(path);
  return own && !String(body.model).includes('/') ? { path: own[1] ?? own[2] ?? '', body } : undefined;
};
const OPAQUE = {
  status: 401,
  body: { type: 'error', error: { type: 'authentication_error', message: 'Authentication failed' } },
};

export const VENDORS: Record<string, Vendor> = {
  anthropic: {
    identifiers: {
      ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_rehearsal',
      ANTHROPIC_ORGANIZATION_ID: ORGANIZATION,
      ANTHROPIC_SERVICE_ACCOUNT_ID: 'svac_rehearsal',
    },
    audience: 'https://api.anthropic.com',
    tokenPath: '/v1/oauth/token',
    apiPath: '',
    readAssertion: expecting('json', 'assertion', {
      grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
      federation_rule_id: 'fdrl_rehearsal',
      organization_id: ORGANIZATION,
      service_account_id: 'svac_rehearsal',
    }),
    lifetime: (left) => Math.max(60, 2 * left),
    grant: oauthGrant,
    denial: OPAQUE,
    readToken: (arrival) =>
      String(arrival.headers['anthropic-beta']).split(',').includes('oauth-2025-04-20')
        ? readBearer(arrival)
        : undefined,
    expired: OPAQUE,
    translate: asItIs,
  },
  openai: {
    identifiers: { OPENAI_IDENTITY_PROVIDER_ID: 'idp_rehearsal', OPENAI_SERVICE_ACCOUNT_ID: 'svc_rehearsal' },
    audience: 'https://api.openai.com/v1',
    tokenPath: '/oauth/token',
    apiPath: '/v1',
    readAssertion: expecting('json', 'subject_token', {
      grant_type: EXCHANGE,
      subject_token_type: JWT,
      identity_provider_id: 'idp_rehearsal',
      service_account_id: 'svc_rehearsal',
    }),
    lifetime: (left) => left,
    grant: oauthGrant,
    denial: { status: 400, body: { error: 'invalid_grant' } },
    readToken: readBearer,
    expired: {
      status: 401,
      body: { error: { type: 'invalid_request_error', code: 'token_expired', message: 'Expired.' } },
    },
    translate: asItIs,
  },
  bedrock: {
    identifiers: { BEDROCK_ROLE_ARN: ROLE, BEDROCK_REGION: 'us-east-1' },
    audience: 'sts.amazonaws.com',
    tokenPath: '/sts',
    apiPath: '',
    readAssertion: expecting('form', 'WebIdentityToken', {
      Action: 'AssumeRoleWithWebIdentity',
      Version: '2011-06-15',
      RoleArn: ROLE,
    }),
    lifetime: () => 900,
    grant: ({ token, keyId, secret, seconds }) =>
      `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
        <SessionToken>${token}</SessionToken><SecretAccessKey>${secret}</SecretAccessKey>
        <Expiration>${new Date(Date.now() + seconds * 1000).toISOString()}</Expiration><AccessKeyId>${keyId}</AccessKeyId>
      </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`,
    denial: {
      status: 403,
      body: '<ErrorResponse><Error><Code>AccessDenied</Code><Message>Not authorized to perform sts:AssumeRoleWithWebIdentity</Message></Error></ErrorResponse>',
    },
    readToken(arrival, find) {
      const grant = find(String(arrival.headers['x-amz-security-token']));
      return grant && checkSignature(arrival, grant, 'us-east-1', 'bedrock-mantle') ? grant.token : undefined;
    },
    expired: { status: 403, body: { message: 'The security token included in the request is expired' } },
    translate: (path, body) =>
      /^(?:\w+\.)?(?:anthropic|openai)\./.test(String(body.model)) ? byMaker(path, body) : undefined,
  },
  vertex: {
    identifiers: { VERTEX_IDENTITY_PROVIDER: POOL, VERTEX_PROJECT_ID: 'rehearsal' },
    audience: `https://iam.googleapis.com/${POOL}`,
    tokenPath: '/v1/token',
    apiPath: '',
    readAssertion: expecting('json', 'subjectToken', {
      audience: `//iam.googleapis.com/${POOL}`,
      grantType: EXCHANGE,
      requestedTokenType: 'urn:ietf:params:oauth:token-type:access_token',
      scope: 'https://www.googleapis.com/auth/cloud-platform',
      subjectTokenType: JWT,
    }),
    lifetime: (left) => left,
    grant: oauthGrant,
    denial: {
      status: 400,
      body: { error: 'unauthorized_client', error_description: 'The given credential is rejected.' },
    },
    readToken: readBearer,
    expired: {
      status: 401,
      body: { error: { code: 401, status: 'UNAUTHENTICATED', message: 'Invalid credentials.' } },
    },
    translate(path, { anthropic_version: version, ...body }) {
      const [, model, verb] =
        /^\/v1\/projects\/rehearsal\/locations\/[\w-]+\/publishers\/anthropic\/models\/([\w@.-]+):(\w+)$/.exec(path) ??
        [];
      if (version !== 'vertex-2023-10-16' || verb !== (body.stream ? 'streamRawPredict' : 'rawPredict'))
        return undefined;
      if (model === 'count-tokens') return { path: '/v1/messages/count_tokens', body };
      return 'model' in body ? undefined : { path: '/v1/messages', body: { ...body, model } };
    },
  },
  foundry: {
    identifiers: { FOUNDRY_TENANT_ID: ORGANIZATION, FOUNDRY_CLIENT_ID: CLIENT, FOUNDRY_RESOURCE: 'rehearsal' },
    audience: 'api://AzureADTokenExchange',
    tokenPath: `/${ORGANIZATION}/oauth2/v2.0/token`,
    apiPath: '',
    readAssertion: expecting('form', 'client_assertion', {
      grant_type: 'client_credentials',
      client_id: CLIENT,
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      scope: 'https://ai.azure.com/.default',
    }),
    lifetime: () => 3600,
    grant: oauthGrant,
    denial: {
      status: 401,
      body: {
        error: 'invalid_client',
        error_description: 'AADSTS700213: No matching federated identity record found.',
      },
    },
    readToken: readBearer,
    expired: { status: 401, body: { error: { code: '401', message: 'Access token is missing, invalid or expired.' } } },
    translate: byMaker,
  },
};
