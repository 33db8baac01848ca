import { Argument, type Command } from 'commander';
import { inRepository, onAnyRepository, repeatable } from './options.ts';

const tools = (): Promise<typeof import('../knowledge/tools.ts')> => import('../knowledge/tools.ts');
const skills = (): Promise<typeof import('../knowledge/skills.ts')> => import('../knowledge/skills.ts');
const candidates = (): Promise<typeof import('../knowledge/candidates.ts')> => import('../knowledge/candidates.ts');
const memory = (): Promise<typeof import('../knowledge/memory.ts')> => import('../knowledge/memory.ts');

function addGroup(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).addHelpText('after', `\nExamples:\n  open-autonomy ${name}`);
}

function addToolCommands(group: Command): void {
  const preset = (): Argument => new Argument('<preset>').choices(['browser', 'database', 'process']);
  inRepository(group, 'status', 'show each tool, and which agents get it (the default)', 'tools status')
    .option('--json', 'print JSON')
    .action(async (options) => (await tools()).showTools(options));
  inRepository(
    group,
    'enable',
    'switch on `browser`, `database` or `process` in the policy',
    'tools enable browser',
    'tools enable database --url app.db --table orders',
  )
    .addArgument(preset())
    .addOption(repeatable('--agent <name>', 'also give it to this agent, which may not write'))
    .option('--url <url>', 'a SQLite file, or a postgres:// address without its password')
    .addOption(repeatable('--table <name>', 'a table that may be read'))
    .action(async (name, options) => (await tools()).enableTool(name, options));
  inRepository(group, 'disable', 'switch one off', 'tools disable browser')
    .addArgument(preset())
    .action(async (name, options) => (await tools()).disableTool(name, options));
}

function addSkillCommands(group: Command): void {
  inRepository(group, 'list', 'list the skills (the default)', 'skills list')
    .option('--json', 'print JSON')
    .action(async (options) => (await skills()).listSkills(options));
  inRepository(group, 'view <name>', 'print one', 'skills view developer').action(async (name, options) =>
    (await skills()).viewSkill(name, options),
  );
  inRepository(
    group,
    'add <source>',
    'copy a skill from a folder, or from a git repository as URL#COMMIT',
    'skills add ../skills/migrations',
  )
    .option('--commit <sha>', 'all 40 digits, in place of #COMMIT')
    .option('--path <folder>', "the skill's folder within the source")
    .action(async (source, options) => (await skills()).addSkill(source, options));
  inRepository(group, 'disable <name>', 'stop offering one', 'skills disable migrations').action(
    async (name, options) => (await skills()).switchSkill(name, false, options),
  );
  inRepository(group, 'enable <name>', 'offer it again', 'skills enable migrations').action(async (name, options) =>
    (await skills()).switchSkill(name, true, options),
  );
  onAnyRepository(group, 'candidates', 'show the skills that agents have proposed', 'skills candidates')
    .option('--json', 'print JSON')
    .action(async (options) => (await candidates()).listCandidates(options));
  onAnyRepository(
    group,
    'approve <name> [commit]',
    'let a candidate merge; with a commit, only if it is still that one',
    'skills approve migrations 3f2a1bc',
  ).action(async (name, commit, options) => (await candidates()).approveCandidate(name, commit, options));
  onAnyRepository(
    group,
    'reject <name> [reason...]',
    'close its proposal',
    'skills reject migrations "We do not use Alembic."',
  ).action(async (name, words, options) => (await candidates()).rejectCandidate(name, words, options));
}

function addMemoryCommands(group: Command): void {
  onAnyRepository(group, 'list', 'list the notes, with their sources (the default)', 'memory list')
    .option('--json', 'print JSON')
    .action(async (options) => (await memory()).listMemory(options));
  onAnyRepository(group, 'add <text...>', 'keep a note', 'memory add "Run make client after a schema change."').action(
    async (words: string[], options) => (await memory()).addMemory(words.join(' '), options),
  );
  onAnyRepository(
    group,
    'approve <id>',
    "use a note from a run that read a stranger's text",
    'memory approve 5c1d02ae',
  ).action(async (id, options) => (await memory()).judgeMemory('approved', id, options));
  onAnyRepository(group, 'forget <id>', 'stop showing a note', 'memory forget 5c1d02ae').action(async (id, options) =>
    (await memory()).judgeMemory('forgotten', id, options),
  );
}

export function addKnowledgeCommands(program: Command): void {
  addToolCommands(addGroup(program, 'tools', "Manage the agents' browser, database and processes"));
  addSkillCommands(addGroup(program, 'skills', 'Manage the skills that agents may load'));
  addMemoryCommands(addGroup(program, 'memory', 'Manage the notes that later runs are shown'));
}
