import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { vi } from 'vitest';

const run = promisify(execFile);
const NOBODY = { uid: 65534, gid: 65534 };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real server, with its data in a temporary folder. */
export async function startPostgres() {
  const bin = process.env.POSTGRES_BIN;
  if (!bin) throw new Error('POSTGRES_BIN is not set. Run: source "$(bash .ci/install-tools)"');
  const folder = mkdtempSync(join(tmpdir(), 'proxy-postgres-'));
  // PostgreSQL will not run as root.
  const isRoot = process.getuid() === 0;
  if (isRoot) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const options = { cwd: folder, env: { TZ: 'UTC0' }, ...(isRoot && NOBODY) };
  await run(join(bin, 'initdb'), ['-D', 'data', '-U', 'proxy', '-A', 'trust', '-E', 'UTF8', '--no-sync'], options);
  const port = await freePort();
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
  const server = spawn(join(bin, 'postgres'), flags, { ...options, stdio: 'ignore' });
  const exited = once(server, 'exit');

  const urlOf = (database) => `postgres://proxy@127.0.0.1:${port}/${database}`;
  const pool = new pg.Pool({ connectionString: urlOf('postgres'), max: 1 });
  // `end` resolves before its connection has closed, so the server's farewell can still arrive. Queries fail as before.
  pool.on('error', () => {});
  await vi.waitFor(() => pool.query('SELECT 1'), { timeout: 60_000, interval: 100 });
  let databases = 0;
  return {
    async newDatabase() {
      const name = `ledger${++databases}`;
      await pool.query(`CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    /** Drops a database's connections and refuses new ones, until the function that this gives is called. */
    async cutOff(url) {
      const name = url.split('/').at(-1);
      await pool.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
      await pool.query('SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1', [name]);
      return () => pool.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
    },
    async stop() {
      await pool.end();
      server.kill('SIGINT');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
