import { Document, isScalar, visit } from 'yaml';

/** `comments` holds the remark that follows each of its values. Text such as `no` is quoted, for readers of YAML 1.1. */
export function toYaml(mapping: object, comments?: ReadonlyMap<unknown, string>): string {
  const document = new Document(mapping, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every((item) => isScalar(item) && item.value !== null && !/\n/.test(String(item.value)));
    },
    Scalar(_, scalar) {
      if (comments?.has(scalar.value)) scalar.comment = ` ${comments.get(scalar.value)}`;
      // Our reader takes a bare curly quote or odd space for a slip.
      if (/^[^\n -~]|[^\n -~]$/.test(String(scalar.value))) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  const text = document.toString({ lineWidth: 0, nullStr: '', flowCollectionPadding: false });
  // GitHub reads a bare `on` as text, and that is how people expect to see it in a workflow.
  return text.replace(/^"on":/m, 'on:');
}
