import {
  findAgent,
  folderReader,
  listModelAgents,
  MANIFEST_PATH,
  parseSkill,
  readManifest,
  resolveBudget,
  resolvePolicy,
} from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { dollars, paragraphs } from '@open-autonomy/gates';
import { openCatalogue } from '@open-autonomy/install/agents/own-profile';
import { columns, show } from '../terminal/output.ts';

export async function listCatalogue(options: CommonOptions): Promise<void> {
  const { profile, files } = await openCatalogue();
  const policy = resolvePolicy(profile.box);
  const manifest = folderReader(options.dir)(MANIFEST_PATH);
  const installed = manifest && readManifest(manifest).profile;
  const agents = listModelAgents(profile).map((agent) => {
    const skill = parseSkill(files.find(({ path }) => path === agent.behavior.path)?.content ?? '');
    return {
      name: agent.name,
      summary: 'fault' in skill ? '' : skill.description.replace(/ Use when .*/s, ''),
      max_usd_cents: resolveBudget(policy, agent).max_usd_cents,
      installed: !!installed && !!findAgent(installed, agent.name),
    };
  });
  const rows = agents.map(({ name, summary, max_usd_cents: cents, installed: has }) => [
    `${name}${has ? ' *' : ''}`,
    dollars(cents),
    summary,
  ]);
  show(options, agents, () =>
    paragraphs(
      columns([['AGENT', 'AT MOST', 'WHAT IT DOES'], ...rows]).join('\n'),
      `${installed ? '* is installed. ' : ''}The price is for one run. Add one: open-autonomy add NAME`,
    ),
  );
}
