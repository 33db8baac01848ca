import { type Command, InvalidArgumentError } from 'commander';
import type * as Admin from '../proxy/admin.ts';
import { cents, count } from '../proxy/arguments.ts';

const ACCOUNT = 'a repository such as acme/app, or an owner alone for money that is still to be granted';
const DOLLARS = 'an amount such as 25 or 7.50';

const admin = (): Promise<typeof Admin> => import('../proxy/admin.ts');

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  open-autonomy proxy ${line}`).join('\n')}`;
}

function addAdminCommand(proxy: Command, name: string, description: string, ...lines: string[]): Command {
  return proxy
    .command(name)
    .description(description)
    .option('--url <url>', "the proxy's address (default: MODEL_PROXY_URL, or else a proxy on this machine)")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nThe admin token is read from MODEL_PROXY_ADMIN_TOKEN.\n${examples(...lines)}`);
}

function addTransferCommands(proxy: Command): void {
  const add = (name: string, description: string, ...lines: string[]): Command =>
    addAdminCommand(proxy, name, description, ...lines).option(
      '--key <key>',
      'the same key never moves money twice (default: a new key)',
      (key: string) => {
        if (key.trim() === '') throw new InvalidArgumentError('A key cannot be empty.');
        return key;
      },
    );

  add('fund', 'Add money to an account', 'fund acme/app 25', 'fund acme 100 --key invoice-2041')
    .argument('<account>', ACCOUNT)
    .argument('<dollars>', DOLLARS, cents)
    .action(async (account, amount, flags) => (await admin()).fund(account, amount, flags));
  add('grant', 'Move money from one account to another', 'grant acme acme/app 10')
    .argument('<from>', ACCOUNT)
    .argument('<to>', 'the account that gets the money')
    .argument('<dollars>', DOLLARS, cents)
    .action(async (from, to, amount, flags) => (await admin()).grant(from, to, amount, flags));
  add('refund', 'Take unspent money out of an account', 'refund acme/app 7.50 --key chargeback-12')
    .argument('<account>', ACCOUNT)
    .argument('<dollars>', DOLLARS, cents)
    .action(async (account, amount, flags) => (await admin()).refund(account, amount, flags));
}

function addAccountCommands(proxy: Command): void {
  addAdminCommand(proxy, 'balance', "Show one account's balance, or all", 'balance', 'balance acme/app --json')
    .argument('[account]', ACCOUNT)
    .action(async (account, flags) => (await admin()).balance(account, flags));
  addAdminCommand(proxy, 'publish', 'Give an account a public page and badge before its first run', 'publish acme/app')
    .argument('<account>', ACCOUNT)
    .option('--undo', "hide them again; a repository's next run sets this by its own visibility")
    .action(async (account, flags) => (await admin()).publish(account, flags));
  addAdminCommand(proxy, 'audit', 'Recompute every total from the journal, and fail if one differs', 'audit').action(
    async (flags) => (await admin()).audit(flags),
  );
}

function addRunCommands(proxy: Command): void {
  addAdminCommand(proxy, 'mint', 'Print a run token, for use outside a workflow', 'mint acme/app 2 --model gpt-5')
    .argument('<account>', 'the account that pays')
    .argument('<dollars>', "the run's budget", cents)
    .requiredOption('--model <names...>', 'the models that the run may use')
    .option('--requests <count>', 'the most calls', count, 200)
    .option('--minutes <count>', "how long the token lasts (default: the proxy's MAX_RUN_MINUTES)", count)
    .action(async (account, amount, flags) => (await admin()).mint(account, amount, flags));
  addAdminCommand(proxy, 'runs', 'List runs, newest first', 'runs', 'runs acme/app --limit 100')
    .argument('[account]', ACCOUNT)
    .option('--limit <count>', 'how many to list', count, 20)
    .action(async (account, flags) => (await admin()).runs(account, flags));
  addAdminCommand(
    proxy,
    'revoke',
    "End a run's budget now, and cut off its calls",
    'revoke run_019b5f3c2a10c41d77e0b9aa',
  )
    .argument('<run>', "the run's id, as `proxy runs` lists it")
    .action(async (id, flags) => (await admin()).revoke(id, flags));
}

export function addProxyCommands(program: Command): void {
  const proxy = program
    .command('proxy')
    .description('Run and manage the model proxy, which holds the provider keys and caps the spend')
    .addHelpText('after', examples('serve', 'fund acme/app 25', 'runs acme/app'));
  proxy
    .command('serve')
    .description('Start the proxy')
    .option('--host <host>', 'the address to listen on (default: HOST, or 127.0.0.1)')
    .option('--port <port>', 'the port to listen on (default: PORT, or 8787)')
    .addHelpText(
      'after',
      `
Settings come from the environment. docs/reference/proxy.md lists them all; most proxies need these:
  ANTHROPIC_API_KEY, OPENAI_API_KEY or OPENROUTER_API_KEY
  MODEL_PROXY_TRUST        who may open budgets, such as acme@11/app@22
  MODEL_PROXY_ADMIN_TOKEN  a long random text, for the other proxy commands
  DATABASE_URL             file:PATH or postgres://… (default: file:agent-model-proxy.db)
${examples('serve', 'serve --host 0.0.0.0 --port 8080')}`,
    )
    .action(async (flags) => (await import('../proxy/serve.ts')).serve(flags));
  addTransferCommands(proxy);
  addAccountCommands(proxy);
  addRunCommands(proxy);
}
