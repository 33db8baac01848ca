import type { Act } from '../hosting/items.ts';
import { ApiError } from '../model/errors.ts';
import { isEnabled, workflowsAt } from './catalogue.ts';
import { buildPayload, type Seed } from './seeds.ts';
import type { DispatchInput } from './workflow.ts';

const MAX_INPUTS = 25;
const MAX_INPUT_CHARACTERS = 65_535;

function refuse(message: string): never {
  throw new ApiError(422, message);
}

function inputText(name: string, input: DispatchInput, given: unknown): string {
  if (given !== undefined && typeof given !== 'string' && !(typeof given === 'boolean' && input.type === 'boolean')) {
    refuse(`Invalid value for input '${name}'`);
  }
  const text = String((given === '' ? undefined : given) ?? input.default ?? '');
  if (input.required && text === '') refuse(`Required input '${name}' not provided`);
  const allowed = input.type === 'boolean' ? ['true', 'false'] : input.options?.map(String);
  if (text !== '' && allowed && !allowed.includes(text)) {
    refuse(`Provided value '${text}' for input '${name}' not in the list of allowed values`);
  }
  return text;
}

/** The workflow comes from the branch or tag that the caller names. A commit id is no such name. */
export async function dispatchSeed(
  act: Act,
  path: string,
  name: string,
  given: Record<string, unknown> = {},
): Promise<Seed> {
  const { repository } = act;
  const ref = [`refs/heads/${name}`, `refs/tags/${name}`, name].find((candidate) => repository.git.refs.has(candidate));
  const sha = ref && !ref.startsWith('refs/pull/') && (await repository.git.resolve(ref));
  if (!sha) refuse(`No ref found for: ${name}`);
  if (!isEnabled(repository, path)) refuse("Cannot trigger a 'workflow_dispatch' on a disabled workflow");
  const file = (await workflowsAt(repository, sha)).find((candidate) => candidate.path === path);
  if (file?.error) refuse(`Invalid Argument - failed to parse workflow: ${file.error}`);
  if (!file?.workflow?.events.has('workflow_dispatch')) refuse("Workflow does not have 'workflow_dispatch' trigger");

  const declared = file.workflow.inputs;
  if (Object.keys(given).length > MAX_INPUTS)
    refuse(`Invalid request.\n\nNo more than ${MAX_INPUTS} properties are allowed.`);
  if (JSON.stringify(given).length > MAX_INPUT_CHARACTERS) refuse('inputs are too large.');
  const unexpected = Object.keys(given).filter((key) => !Object.hasOwn(declared, key));
  if (unexpected.length > 0) refuse(`Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  const texts = Object.entries(declared).map(([key, input]) => [key, inputText(key, input ?? {}, given[key])] as const);
  // The `inputs` context keeps a boolean's type, and the payload makes it a string.
  const inputs = Object.fromEntries(
    texts.map(([key, text]) => [key, declared[key]?.type === 'boolean' ? text === 'true' : text]),
  );
  const filled = texts.filter(([, text]) => text !== '');
  const payload = buildPayload(act, {
    ref,
    workflow: path,
    inputs: filled.length > 0 ? Object.fromEntries(filled) : null,
  });
  return { act, file, event: 'workflow_dispatch', ref, sha, inputs, payload };
}
