import { asForm, indent } from './oauth.ts';
import type { Credential, ProviderKind, Values } from './provider.ts';

const AUDIENCE = 'sts.amazonaws.com';
const ACTION = 'bedrock-mantle:CreateInference';

export interface AwsKeys {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string | undefined;
}

/** A credential that signs each call with these keys, because an account's policy may forbid bearer keys. */
export function signedWith(keys: AwsKeys, expiresAt: number, { BEDROCK_REGION: region = '' }: Values): Credential {
  const { accessKeyId, secretAccessKey, sessionToken = '' } = keys;
  return {
    expiresAt,
    secrets: [secretAccessKey, sessionToken].filter(Boolean),
    async present({ url, body }) {
      const { AwsV4Signer } = await import('aws4fetch');
      const call = { method: 'POST', url, body, service: 'bedrock-mantle', region };
      const signed = await new AwsV4Signer({ ...call, accessKeyId, secretAccessKey, sessionToken }).sign();
      return Object.fromEntries(signed.headers);
    },
  };
}

export const bedrock: ProviderKind = {
  title: 'Amazon Bedrock',
  usualModel: 'bedrock/anthropic.claude-sonnet-5-5',
  wires: ['messages', 'chat', 'responses'],
  chatCapField: 'max_completion_tokens',
  identifiers: [
    { name: 'BEDROCK_REGION', about: 'the region', example: 'us-east-1', form: /^[a-z]{2,4}(?:-[a-z]+)+-\d$/ },
  ],
  baseUrl: (values) => `https://bedrock-mantle.${values.BEDROCK_REGION}.api.aws`,
  address: ({ wire, path }) => ({ path: `/${wire === 'messages' ? 'anthropic' : 'openai'}/v1${path}` }),
  nameModel: (model) => model.replace(/^(?=claude-)/, 'anthropic.').replace(/^(?=gpt-)/, 'openai.'),
  // This list has the regional price for every name that does not start with `global.`.
  priceList: 'aws',
  federation: {
    identifiers: [
      {
        name: 'BEDROCK_ROLE_ARN',
        about: 'the role',
        example: 'arn:aws:iam::123456789012:role/open-autonomy',
        form: /^arn:aws[\w-]*:iam::\d{12}:role\/[\w+=,.@/-]+$/,
      },
    ],
    audience: () => AUDIENCE,
    exchangeUrl: (values) => `https://sts.${values.BEDROCK_REGION}.amazonaws.com/`,
    exchange: (values, jwt) =>
      asForm({
        Action: 'AssumeRoleWithWebIdentity',
        Version: '2011-06-15',
        RoleArn: values.BEDROCK_ROLE_ARN ?? '',
        RoleSessionName: 'open-autonomy',
        WebIdentityToken: jwt,
        // The shortest session that STS grants.
        DurationSeconds: '900',
      }),
    readCredential(answer, values) {
      const [accessKeyId, secretAccessKey, sessionToken, end] = [
        'AccessKeyId',
        'SecretAccessKey',
        'SessionToken',
        'Expiration',
      ].map((tag) => new RegExp(`<${tag}>\\s*([^<\\s]+)\\s*<`).exec(answer)?.[1]);
      const expiresAt = Date.parse(end ?? '');
      if (!accessKeyId || !secretAccessKey || !sessionToken || !expiresAt) return undefined;
      return signedWith({ accessKeyId, secretAccessKey, sessionToken }, expiresAt, values);
    },
    trustRule({ issuer, subject, repositoryId, ref }) {
      const host = issuer.replace(/^https?:\/\//, '');
      const claims = { aud: AUDIENCE, sub: subject, repository_id: String(repositoryId), ref };
      const statement = {
        Effect: 'Allow',
        Principal: { Federated: `arn:aws:iam::YOUR_ACCOUNT_ID:oidc-provider/${host}` },
        Action: 'sts:AssumeRoleWithWebIdentity',
        Condition: {
          StringEquals: Object.fromEntries(Object.entries(claims).map(([name, value]) => [`${host}:${name}`, value])),
        },
      };
      return [
        'In IAM:',
        `1. Add the OpenID Connect provider ${issuer} with the audience ${AUDIENCE}, unless you have it.`,
        `2. Make a role that may do ${ACTION} and nothing else, with this trust policy:`,
        ...indent(JSON.stringify({ Version: '2012-10-17', Statement: [statement] }, null, 2)),
      ];
    },
    history: "CloudTrail's AssumeRoleWithWebIdentity events",
    permission: `the action ${ACTION}, and access to the model in that region`,
  },
};
