import {
  anyMapping,
  anyText,
  closed,
  either,
  type Finding,
  flag,
  list,
  loose,
  oneOf,
  optional,
  orNull,
  readData,
  type Static,
  shaped,
  Type,
  text,
} from '@open-autonomy/core';

export const PRIORITIES = ['high', 'medium', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export interface RoadmapItem {
  id: string;
  title: string;
  phase: string | undefined;
  priority: Priority;
  dependsOn: string[];
  proofGate: string | undefined;
  acceptance: string[];
  /** Only a `planned` item gets an issue. */
  status: 'planned' | 'proposed' | 'done';
}

export interface Roadmap {
  direction: string;
  items: RoadmapItem[];
}

const STATUSES = ['done', 'proposed', 'planned'] as const;
const MAX_ITEMS = 2000;

const id = shaped('^\\w[\\w.-]{0,99}$', 'an id has letters, digits, `-`, `_` and `.`');
const ITEM = closed({
  id,
  title: text,
  ...optional({
    phase: either(Type.Integer(), anyText),
    priority: oneOf(...PRIORITIES),
    depends_on: orNull(list(id)),
    proof_gate: text,
    acceptance: orNull(list(either(anyText, anyMapping))),
    done: flag,
    proposed: flag,
    planned: flag,
  }),
});
const ROADMAP = loose({
  schema: oneOf('open-autonomy.roadmap.v2'),
  direction: orNull(anyText),
  items: orNull(list(ITEM, { maxItems: MAX_ITEMS })),
});

function itemFindings({ items }: Static<typeof ROADMAP>): Finding[] {
  const firstAt = new Map((items ?? []).map((item, at) => [item.id, at] as const).reverse());
  return (items ?? []).flatMap((item, at) => {
    const fault = (message: string, hint: string, ...path: (string | number)[]): Finding[] => [
      { rule: 'invalid-value', message, hint, path: ['items', at, ...path] },
    ];
    return [
      ...(firstAt.get(item.id) === at ? [] : fault(`two items have the id \`${item.id}\``, 'give each its own', 'id')),
      ...(item.proposed && (item.planned || item.done)
        ? fault('a proposed item cannot also be planned or done', 'keep one of them', 'proposed')
        : []),
      ...(item.depends_on ?? []).flatMap((other, place) =>
        firstAt.has(other) && other !== item.id
          ? []
          : fault(`\`${other}\` is not another item of this roadmap`, 'name an item by its id', 'depends_on', place),
      ),
    ];
  });
}

/** YAML reads a sentence with a colon in it as a mapping. */
function sentence(criterion: string | Record<string, unknown>): string {
  if (typeof criterion === 'string') return criterion;
  return Object.entries(criterion)
    .map(([start, rest]) => `${start}: ${typeof rest === 'string' ? rest : JSON.stringify(rest)}`)
    .join(' ');
}

/** Throws a `DiagnosticError` with every fault and its position. */
export function readRoadmap(file: string, content: Uint8Array | string): Roadmap {
  const { direction, items } = readData(file, content, ROADMAP, itemFindings);
  return {
    direction: direction?.trim() ?? '',
    items: (items ?? []).map((item) => ({
      id: item.id,
      title: item.title,
      phase: item.phase?.toString(),
      priority: item.priority ?? 'medium',
      dependsOn: item.depends_on ?? [],
      proofGate: item.proof_gate,
      acceptance: (item.acceptance ?? []).map(sentence),
      status: STATUSES.find((status) => item[status]) ?? 'planned',
    })),
  };
}
