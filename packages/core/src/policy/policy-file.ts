import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { type DataFile, parseDataFile } from '../input/data-file.ts';
import { checkLayer } from './check-layer.ts';
import type { PolicyLayer } from './resolve.ts';

export interface PolicyFile {
  layer: PolicyLayer;
  diagnostics: Diagnostic[];
  locate: DataFile['locate'];
}

/** Reads a `policy.yml` that belongs to a profile with these agents and this box. */
export function readPolicyFile(
  file: string,
  content: Uint8Array | string,
  agents: readonly string[] | undefined,
  box: PolicyLayer,
): PolicyFile {
  const { data, diagnostics, locate } = parseDataFile(file, content);
  const { layer, findings } = checkLayer(data, { base: [], agents, box });
  return { layer, diagnostics: [...diagnostics, ...findings.map(locate)], locate };
}
