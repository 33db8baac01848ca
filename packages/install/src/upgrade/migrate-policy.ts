import { folderReader, isMapping, listServers, POLICY_PATH, parseDataFile, quote, valueAt } from '@open-autonomy/core';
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

  const egress = valueAt(data, ['gh-actions', 'egress']);
  if (Array.isArray(egress)) {
    const hosts = valueAt(data, ['sandbox', 'allow_hosts']) ?? (egress.length > 0 ? egress : undefined);
    edits.push([['gh-actions', 'egress'], undefined], [['sandbox', 'allow_hosts'], hosts]);
    notes.push(
      "The policy's `gh-actions.egress` is now `sandbox.allow_hosts`. Add `defaults` to that list for the usual package registries, and `github.com` if your checks need it.",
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
