import { DiagnosticError, type Finding, hasErrors } from '../diagnostics/diagnostic.ts';
import { parseDataFile } from './data-file.ts';
import { schemaFindings, type Validator } from './schema-findings.ts';

/**
 * Reads YAML or JSON as people save it, and throws a `DiagnosticError` with every fault and its position.
 * `rules` runs once the shape is right.
 */
export function readData<T>(
  file: string,
  content: Uint8Array | string,
  validate: Validator<T>,
  rules: (data: T) => Finding[] = () => [],
): T {
  const { data, diagnostics, locate } = parseDataFile(file, content);
  if (data === undefined) throw new DiagnosticError(diagnostics);
  const findings = validate(data) ? rules(data) : schemaFindings(validate, data);
  const all = [...diagnostics, ...findings.map(locate)];
  if (hasErrors(all)) throw new DiagnosticError(all);
  return data as T;
}
