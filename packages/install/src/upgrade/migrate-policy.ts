import {
  folderReader,
  isMapping,
  listMoves,
  listServers,
  type Move,
  POLICY_PATH,
  parseDataFile,
  quote,
  valueAt,
} from '@open-autonomy/core';
import { editYaml } from '../compile/policy-edits.ts';

export interface Migration {
  text: string;
  notes: string[];
}

function describeMove({ from, to, value }: Move): string {
  const [old, now] = [from, to].map((key) => quote(key.join('.')));
  if (from[1] === 'required_for') {
    return value === undefined
      ? `The policy's ${old} is removed. Every change to code now needs a test, whatever its labels.`
      : `The policy's ${old} is removed. It was empty, so ${now} now says that no change needs a test. Narrow that list when you can.`;
  }
  const advice =
    ' Add `defaults` to that list for the usual package registries, and `github.com` if your checks need it.';
  return `The policy's ${old} is now ${now}.${from[1] === 'egress' ? advice : ''}`;
}

/** The repository's policy in this release's spelling. Undefined when it has that already. */
export function migratePolicy(dir: string): Migration | undefined {
  const content = folderReader(dir)(POLICY_PATH);
  if (content === undefined) return undefined;
  const { data } = parseDataFile(POLICY_PATH, content);
  const edits: Parameters<typeof editYaml>[1] = [];
  const notes: string[] = [];

  for (const { from, to, value } of listMoves(data)) {
    edits.push([from, undefined], [to, value]);
    const wasOverruled = valueAt(data, to) !== undefined && from[0] === 'gh-actions';
    notes.push(
      wasOverruled
        ? `The policy's ${quote(from.join('.'))} is removed. It had no effect beside ${quote(to.join('.'))}.`
        : describeMove({ from, to, value }),
    );
  }
  for (const server of listServers(data).filter(
    (path) => isMapping(valueAt(data, path)) && !valueAt(data, [...path, 'tools']),
  )) {
    edits.push([[...server, 'tools'], ['*']]);
    notes.push(
      `The MCP server ${quote(server.at(-1))} keeps all its tools, as \`tools: ["*"]\`. List only those that are needed. An agent that may not write gets them only if \`agents\` names it.`,
    );
  }
  return edits.length > 0 ? { text: editYaml(content, edits), notes } : undefined;
}
