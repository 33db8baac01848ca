import type { Finding, KeyPath } from '../diagnostics/diagnostic.ts';
import { nearest, quote } from '../diagnostics/suggest.ts';
import { isMapping, removeAt, showPath, valueAt } from '../input/data.ts';
import { type SchemaFinding, schemaFindings } from '../schema/findings.ts';
import { type LayerContext, layerFindings } from './layer-rules.ts';
import { findNewKey } from './moved-keys.ts';
import type { PolicyLayer } from './resolve.ts';
import { POLICY_SCHEMA, POLICY_SECTIONS } from './schema.ts';

export interface CheckedLayer {
  /** The valid settings alone. */
  layer: PolicyLayer;
  findings: Finding[];
  /** Keys that belong to the profile, and that nothing of ours reads. */
  carried: string[];
}

interface Options extends LayerContext {
  /** Where the layer stands in its file. */
  base: KeyPath;
  /** For a policy file: the profile's `policy.box`, whose own keys the file may set too. */
  box?: PolicyLayer;
}

/** The one-word keys that count as ours even in the wrong section. Any other may well be a profile's own data. */
const TELLING_WORDS = ['level', 'levels', 'paused', 'intake', 'commands', 'workflows', 'harness', 'surfaces'];

function listKeys(section: string): string[] {
  return Object.keys(valueAt(POLICY_SECTIONS, [section, 'properties']) ?? {});
}

/** A hint when an unknown key is one of ours, misspelt or in the wrong place. */
function slipHint(path: KeyPath, value: unknown, { meant, hint }: SchemaFinding): string | undefined {
  const key = String(path.at(-1));
  const sections = Object.keys(POLICY_SECTIONS);
  const newKey = findNewKey(path);
  if (newKey) return `${quote(newKey)} has taken its place: run \`open-autonomy upgrade --apply\``;
  if (path.length === 1) {
    const inner = isMapping(value) ? Object.keys(value) : [];
    // Do not take `models` for a misspelt `model` unless it has our keys: profiles keep tiers of their own there.
    if (key === 'models' && !inner.some((word) => listKeys('model').includes(word))) return undefined;
    const home = sections.find((name) => inner.some((word) => word.includes('_') && listKeys(name).includes(word)));
    if (meant === undefined && home !== undefined) return `did you mean ${quote(home)}?`;
  }
  if (meant !== undefined) return hint;
  if (path.length > 1 && key !== 'model' && sections.includes(key)) return `${quote(key)} is a section: indent it less`;
  for (const section of sections) {
    const ours = nearest(
      key,
      listKeys(section).filter((word) => word.includes('_') || TELLING_WORDS.includes(word)),
    );
    if (ours !== undefined) return `did you mean ${quote(`${section}.${ours}`)}?`;
  }
  return undefined;
}

export function checkLayer(written: unknown, { base, box, ...context }: Options): CheckedLayer {
  const layer = structuredClone(written ?? {});
  const findings: Finding[] = [];
  const carried: string[] = [];
  for (const finding of schemaFindings(POLICY_SCHEMA, layer, base)) {
    const path = finding.path.slice(base.length);
    // A profile's own data may stand beside our sections and beside their keys, but no deeper.
    const mayBeData = finding.rule === 'unknown-key' && path.length <= 2;
    const slip = mayBeData ? slipHint(path, valueAt(written, path), finding) : undefined;
    const isData = mayBeData && !findNewKey(path) && (box ? valueAt(box, path) !== undefined : slip === undefined);
    if (isData) carried.push(showPath(path));
    else findings.push({ ...finding, hint: slip ?? finding.hint });
    removeAt(layer, path);
  }
  if (!isMapping(layer)) return { layer: {}, findings, carried };
  const ruled = layerFindings(layer, context).map((finding) => ({ ...finding, path: [...base, ...finding.path] }));
  return { layer, findings: [...findings, ...ruled], carried };
}
