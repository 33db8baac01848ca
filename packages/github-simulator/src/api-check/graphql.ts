import {
  buildClientSchema,
  type GraphQLSchema,
  getOperationAST,
  getVariableValues,
  type IntrospectionQuery,
  parse,
  validate,
} from 'graphql';
import { describeError } from '../model/errors.ts';
import type { RequestRecord } from '../model/world.ts';
import { Input } from '../rest/input.ts';

let published: Promise<GraphQLSchema> | undefined;

export async function graphqlFaults({ requestBody, injected }: RequestRecord): Promise<string[]> {
  if (requestBody === undefined)
    return injected ? [] : ['no body was recorded; start the simulator with recordTraffic'];
  published ??= import('@octokit/graphql-schema').then(({ schema }) =>
    buildClientSchema(schema.json as IntrospectionQuery),
  );
  const schema = await published.catch(describeError);
  if (typeof schema === 'string') return [`install @octokit/graphql-schema to check GraphQL requests (${schema})`];
  try {
    const body = new Input(requestBody);
    const document = parse(body.required('query'));
    const invalid = validate(schema, document);
    if (invalid.length > 0) return invalid.map(describeError);
    const declared = getOperationAST(document, body.text('operationName'))?.variableDefinitions ?? [];
    return getVariableValues(schema, declared, body.object('variables')?.fields ?? {}).errors?.map(describeError) ?? [];
  } catch (error) {
    return [describeError(error)];
  }
}
