import { type Agent, type Profile, schemaFindings } from '@open-autonomy/core';
import { AJV_OPTIONS } from '@open-autonomy/core/schema';
import { type ActiveRun, type AgentResult, authorityFaults, mendResult, resultForm } from '@open-autonomy/gates';
import { Ajv, type ValidateFunction } from 'ajv';

const MAX_FAULTS = 10;

const validators = new WeakMap<Agent, ValidateFunction<AgentResult>>();

/** The faults of a result, in words that a model or a person can act on. */
export function resultFaults(
  profile: Profile,
  agent: Agent,
  run: Pick<ActiveRun, 'item' | 'pr'>,
  given: unknown,
): string[] {
  const result = mendResult(agent, given);
  const validate =
    validators.get(agent) ??
    new Ajv({
      ...AJV_OPTIONS,
      discriminator: true,
      code: { optimize: false },
      meta: false,
      validateFormats: false,
    }).compile<AgentResult>(resultForm(agent));
  validators.set(agent, validate);
  const faults = validate(result)
    ? authorityFaults(profile, agent, run, result)
    : schemaFindings(validate, result, ['result']).map(({ message, hint }) => `${message}${hint ? ` (${hint})` : ''}.`);
  return faults.slice(0, MAX_FAULTS);
}
