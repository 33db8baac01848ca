import {
  folderReader,
  isMapping,
  listMoves,
  listServers,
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

/** The repository's policy in this release's spelling. Undefined when it has that already. */
export function migratePolicy(dir: string): Migration | undefined {
  const content = folderReader(dir)(POLICY_PATH);
  if (content === undefined) return undefined;
  const { data } = parseDataFile(POLICY_PATH, content);
  const edits: Parameters<typeof editYaml>[1] = [];
  const notes: string[] = [];

  for (const { from, to, value } of listMoves(data)) {
    edits.push([from, undefined], [to, value]);
    const advice =
      from[1] === 'egress'
        ? ' Add `defaults` to that list for the usual package registries, and `github.com` if your checks need it.'
        : '';
    notes.push(`The policy's ${quote(from.join('.'))} is now ${quote(to.join('.'))}.${advice}`);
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
