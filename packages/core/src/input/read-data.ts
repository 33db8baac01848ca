import { type Finding, hasErrors } from '../diagnostics/diagnostic.ts';
import { DiagnosticError } from '../diagnostics/diagnostic-error.ts';
import { conforms } from '../schema/check.ts';
import { schemaFindings } from '../schema/findings.ts';
import type { Static, TSchema } from '../schema/parts.ts';
import { parseDataFile } from './data-file.ts';

/**
 * Reads YAML or JSON as people save it, and throws a `DiagnosticError` with every fault and its position.
 * `rules` runs once the shape is right.
 */
export function readData<T extends TSchema>(
  file: string,
  content: Uint8Array | string,
  schema: T,
  rules: (data: Static<T>) => Finding[] = () => [],
): Static<T> {
  const { data, diagnostics, locate } = parseDataFile(file, content);
  if (data === undefined) throw new DiagnosticError(diagnostics);
  const findings = conforms(schema, data) ? rules(data) : schemaFindings(schema, data);
  const all = [...diagnostics, ...findings.map(locate)];
  if (hasErrors(all)) throw new DiagnosticError(all);
  return data as Static<T>;
}
