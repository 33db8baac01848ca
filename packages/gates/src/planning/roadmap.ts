import { type Finding, readData } from '@open-autonomy/core';
import { validatorFor } from '@open-autonomy/core/schema';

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

interface WrittenItem extends Partial<Record<RoadmapItem['status'], boolean>> {
  id: string;
  title: string;
  phase?: string | number;
  priority?: Priority;
  depends_on?: string[] | null;
  proof_gate?: string;
  acceptance?: (string | Record<string, unknown>)[] | null;
}

interface WrittenRoadmap {
  direction?: string | null;
  items?: WrittenItem[] | null;
}

const STATUSES = ['done', 'proposed', 'planned'] as const;
const MAX_ITEMS = 2000;

const text = { type: 'string', minLength: 1 };
const id = {
  type: 'string',
  pattern: '^\\w[\\w.-]{0,99}$',
  description: 'an id has letters, digits, `-`, `_` and `.`',
};

const validate = validatorFor<WrittenRoadmap>({
  type: 'object',
  additionalProperties: false,
  properties: {
    schema: { enum: ['open-autonomy.roadmap.v2'] },
    direction: { type: ['string', 'null'] },
    items: {
      type: ['array', 'null'],
      maxItems: MAX_ITEMS,
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['id', 'title'],
        properties: {
          id,
          title: text,
          phase: { type: ['integer', 'string'] },
          priority: { enum: PRIORITIES },
          depends_on: { type: ['array', 'null'], items: id },
          proof_gate: text,
          acceptance: { type: ['array', 'null'], items: { type: ['string', 'object'] } },
          ...Object.fromEntries(STATUSES.map((status) => [status, { type: 'boolean' }])),
        },
      },
    },
  },
});

function itemFindings({ items }: WrittenRoadmap): Finding[] {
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
  const { direction, items } = readData(file, content, validate, itemFindings);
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
