import { readFile } from 'node:fs/promises';
import { Ajv, type ValidateFunction } from 'ajv';
import type { RequestRecord } from '../model/world.ts';
import { isRecord } from '../rest/input.ts';

type Node = Record<string, unknown>;
type Content = { required?: boolean; content?: Record<string, { schema?: Node }> };
type Parameter = { name: string; in: string; required?: boolean; schema?: { type?: string } };

interface Operation {
  parameters?: Parameter[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

/**
 * Rewrites an OpenAPI 3.0 node as JSON Schema, which has no `nullable`. `oneOf` becomes `anyOf`, because GitHub's
 * choices often overlap.
 */
function asJsonSchema(_key: string, node: unknown): unknown {
  if (!isRecord(node)) return node;
  if (Array.isArray(node.oneOf) && !node.anyOf) {
    node.anyOf = node.oneOf;
    delete node.oneOf;
  }
  if (typeof node.nullable !== 'boolean') return node;
  const { nullable, ...rest } = node;
  return nullable ? { if: { type: 'null' }, else: rest } : rest;
}

function shapeOfPath(path: string): string {
  return path.replace(/\{[^}]+\}/g, '{}');
}

class OpenApi {
  readonly #document: Node;
  readonly #operations = new Map<string, Operation>();
  readonly #registered = new Set<string>();
  readonly #validators = new Map<object, ValidateFunction>();
  readonly #ajv = new Ajv({
    strict: false,
    validateFormats: false,
    validateSchema: false,
    inlineRefs: false,
    allErrors: true,
    code: { optimize: false },
  });

  constructor(text: string) {
    this.#document = JSON.parse(text);
    for (const [path, methods] of Object.entries(this.#document.paths as Record<string, Record<string, Operation>>)) {
      for (const [method, operation] of Object.entries(methods)) {
        this.#operations.set(`${method.toUpperCase()} ${shapeOfPath(path)}`, operation);
      }
    }
  }

  #follow<T>(node: T): T {
    const ref = (node as { $ref?: string } | undefined)?.$ref;
    return ref
      ? (ref
          .split('/')
          .slice(1)
          .reduce((parent, key) => parent[key] as Node, this.#document) as T)
      : node;
  }

  /** Gives ajv only the schemas in use, as the whole description takes it seconds to read. */
  #register(schema: object): Node {
    return JSON.parse(JSON.stringify(schema), (key, value) => {
      if (key !== '$ref' || typeof value !== 'string') return key === 'example' ? undefined : asJsonSchema(key, value);
      const id = `github:${value.split('/').at(-1)}`;
      if (!this.#registered.has(id)) {
        this.#registered.add(id);
        this.#ajv.addSchema(this.#register(this.#follow({ $ref: value })), id);
      }
      return id;
    });
  }

  #check(what: string, schema: object | undefined, value: unknown): string[] {
    if (!schema) return [];
    const validate = this.#validators.get(schema) ?? this.#ajv.compile(this.#register(schema));
    this.#validators.set(schema, validate);
    if (validate(value)) return [];
    const causes = (validate.errors ?? []).filter(({ keyword }) => keyword !== 'if' && keyword !== 'anyOf');
    return causes
      .slice(0, 5)
      .map(({ instancePath, message }) => `${what}${instancePath.replace(/\/\d+/g, '/*')} ${message}`);
  }

  #queryFaults(operation: Operation, path: string): string[] {
    const query = new URLSearchParams(path.split('?')[1]);
    const declared = (operation.parameters ?? []).map((one) => this.#follow(one)).filter((one) => one.in === 'query');
    return [...query].flatMap(([name, text]) => {
      const parameter = declared.find((one) => one.name === name);
      if (!parameter) return [`the query has no parameter "${name}"`];
      const type = this.#follow(parameter.schema)?.type;
      const value = type === 'integer' ? Number(text) : type === 'boolean' ? text === 'true' : text;
      return this.#check(`the query's ${name}`, parameter.schema, value);
    });
  }

  #bodyFaults(operation: Operation, body: unknown): string[] {
    const schema = operation.requestBody?.content?.['application/json']?.schema;
    if (body === undefined)
      return operation.requestBody?.required ? ['the request has no body, or none was recorded'] : [];
    // GitHub ignores most fields that it does not know, so a misspelt one would go unnoticed.
    const known = this.#follow(schema)?.properties;
    const unknown = isRecord(known) && isRecord(body) ? Object.keys(body).filter((name) => !(name in known)) : [];
    return [
      ...unknown.map((name) => `the request has no field "${name}"`),
      ...this.#check('the request', schema, body),
    ];
  }

  /** The description lists few of the refusals that GitHub gives, so only answers below 400 are checked. */
  describeFaults({ method, path, route, status, injected, requestBody, responseBody }: RequestRecord): string[] {
    if (injected) return [];
    const operation = route && this.#operations.get(`${method} ${shapeOfPath(route)}`);
    if (!operation) return [route ? 'GitHub has no such operation' : 'the simulator has no such route'];
    const faults = [...this.#queryFaults(operation, path), ...this.#bodyFaults(operation, requestBody)];
    if (status >= 400) return faults;
    const response = this.#follow(operation.responses[status]);
    if (!response) return [...faults, `GitHub does not answer with ${status}`];
    const schema = responseBody === undefined ? undefined : response.content?.['application/json']?.schema;
    return [...faults, ...this.#check('the answer', schema, responseBody)];
  }
}

const loaded = new Map<string, Promise<OpenApi>>();

export function loadOpenApi(file: string): Promise<OpenApi> {
  const openApi = loaded.get(file) ?? readFile(file, 'utf8').then((text) => new OpenApi(text));
  loaded.set(file, openApi);
  return openApi;
}
