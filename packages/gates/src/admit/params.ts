import type { Agent, ParamSource } from '@open-autonomy/core';

export type Subject = Partial<Record<ParamSource, string | undefined>>;

/** The values of the parameters that an agent's triggers declare. A source that this start lacks is left out. */
export function deriveParams(agent: Agent, subject: Subject): Record<string, string> {
  const declared = agent.triggers.flatMap(({ params }) => Object.entries(params));
  return Object.fromEntries(declared.flatMap(([name, source]) => (subject[source] ? [[name, subject[source]]] : [])));
}
