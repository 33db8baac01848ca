// The built proxy, with its ledger on disk, beside a bare Node pass-through. Linux only: it reads /proc.
// npm run build && npx tsx bench/speed/proxy.ts [calls before the last comparison, 100000]
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AdminClient } from '@open-autonomy/agent-model-proxy/admin';

interface Server {
  url: string;
  child: ChildProcess;
}

const CONNECTIONS = 32;
const ROUNDS = 7;
const ROUND_MS = 1000;
const MODEL = 'claude-sonnet-4-5';
const AGED_CALLS = Number(process.argv[2] ?? 100_000);

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const readBody = (fields: object): Buffer => Buffer.from(JSON.stringify({ model: MODEL, max_tokens: 1024, ...fields }));
const SMALL = readBody({ messages: [{ role: 'user', content: 'Say hello.' }] });
// A conversation as an agent sends it: many turns of code, with quotes and line ends to escape.
const turn = (index: number): object => ({
  role: index % 2 ? 'assistant' : 'user',
  content: [{ type: 'text', text: `  const line${index} = render("some text", options);\n`.repeat(100) }],
});
const LARGE = readBody({ stream: true, messages: Array.from({ length: 41 }, (_, index) => turn(index)) });

const children: ChildProcess[] = [];
async function start(args: string[], env: Record<string, string> = {}): Promise<Server> {
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  const [output] = await once(child.stdout, 'data');
  child.stdout.resume();
  return { child, url: JSON.parse(String(output).split('\n')[0] ?? '').url };
}

const proc = ({ child }: Server, file: string): string => readFileSync(`/proc/${child.pid}/${file}`, 'utf8');
const peakMegabytes = (server: Server): number => Number(/VmHWM:\s*(\d+)/.exec(proc(server, 'status'))?.[1]) / 1024;
function cpuMicroseconds(server: Server): number {
  const [user, system] = proc(server, 'stat').split(') ')[1]?.split(' ').slice(11) ?? [];
  return (Number(user) + Number(system)) * 10_000;
}

const agent = new Agent({ keepAlive: true });
function call({ url }: Server, body: Buffer, token: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const headers = { 'x-api-key': token, 'content-type': 'application/json', 'content-length': body.length };
    request(`${url}/v1/messages`, { method: 'POST', headers, agent }, (reply) => {
      if (reply.statusCode !== 200) reject(new Error(`${url} answered ${reply.statusCode}`));
      reply.resume().on('end', resolve).on('error', reject);
    })
      .on('error', reject)
      .end(body);
  });
}

async function load(server: Server, body: Buffer, token: string): Promise<{ rate: number; cpu: number }> {
  const [started, cpuBefore] = [performance.now(), cpuMicroseconds(server)];
  let calls = 0;
  const connection = async (): Promise<void> => {
    for (; performance.now() < started + ROUND_MS; calls++) await call(server, body, token);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  return { rate: (calls * 1000) / (performance.now() - started), cpu: (cpuMicroseconds(server) - cpuBefore) / calls };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** The two take turns, so that whatever else the machine does weighs on both. */
async function compare(bare: Server, proxy: Server, body: Buffer, token: string): Promise<Record<string, unknown>> {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({ bare: await load(bare, body, token), proxy: await load(proxy, body, token) });
  }
  const warm = rounds.slice(1);
  const ratios = warm.map((each) => each.proxy.rate / each.bare.rate);
  return {
    'bare calls/s': Math.round(median(warm.map((each) => each.bare.rate))),
    'proxy calls/s': Math.round(median(warm.map((each) => each.proxy.rate))),
    ratio: Number(median(ratios).toFixed(2)),
    range: `${Math.min(...ratios).toFixed(2)}-${Math.max(...ratios).toFixed(2)}`,
    'bare CPU µs': Math.round(median(warm.map((each) => each.bare.cpu))),
    'proxy CPU µs': Math.round(median(warm.map((each) => each.proxy.cpu))),
  };
}

// Not the temporary folder, which is often in memory.
const folder = mkdtempSync(here('../../node_modules/.proxy-bench-'));
try {
  console.log(`Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0]} at the start`);
  const peer = [...process.execArgv, here('proxy-peers.ts')];
  const provider = await start([...peer, 'provider']);
  const bare = await start([...peer, 'bare', provider.url]);
  const proxy = await start([here('../../bin/open-autonomy.js'), 'proxy', 'serve'], {
    PORT: '0',
    DATABASE_URL: `file:${join(folder, 'ledger.db')}`,
    MODEL_PROXY_ADMIN_TOKEN: 'bench',
    ANTHROPIC_BASE_URL: provider.url,
  });
  const admin = new AdminClient(proxy.url, 'bench');
  const { token, run } = await admin.mint({ repo: 'a/b', models: [MODEL], max_usd_cents: 1e9, max_requests: 1e9 });

  const rows = { small: await compare(bare, proxy, SMALL, token), large: await compare(bare, proxy, LARGE, token) };
  console.table({ small: rows.small, [`${Math.round(LARGE.length / 1000)} KB, streamed`]: rows.large });
  while ((await admin.run(run.run_id)).requests < AGED_CALLS) await load(proxy, SMALL, token);
  const { requests } = await admin.run(run.run_id);
  console.table({
    [`small, after ${requests} calls`]: await compare(bare, proxy, SMALL, token),
  });
  const { balanced, entries } = await admin.audit();
  console.log(`Peak memory: ${peakMegabytes(proxy).toFixed(0)} MB; bare ${peakMegabytes(bare).toFixed(0)} MB`);
  console.log(`The journal has ${entries} entries and ${balanced ? 'balances' : 'DOES NOT BALANCE'}`);
  if (!balanced) process.exitCode = 1;
} finally {
  const running = children.filter((child) => child.exitCode === null);
  await Promise.all(running.map((child) => child.kill() && once(child, 'exit')));
  rmSync(folder, { recursive: true, force: true });
}
