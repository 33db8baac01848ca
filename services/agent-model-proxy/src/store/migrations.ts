import { UserError } from '@open-autonomy/core/user-error';
import type { Store } from './store.ts';

const SEQUENCE = { sqlite: 'INTEGER PRIMARY KEY', postgres: 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY' };

const APPEND_ONLY = {
  sqlite: `
    CREATE TRIGGER journal_no_update BEFORE UPDATE ON journal
      BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
    CREATE TRIGGER journal_no_delete BEFORE DELETE ON journal
      BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;`,
  postgres: `
    CREATE FUNCTION journal_append_only() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN RAISE EXCEPTION 'the journal is append-only'; END $$;
    CREATE TRIGGER journal_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON journal
      EXECUTE FUNCTION journal_append_only();`,
};

/** A released migration never changes: add another. Money is in millionths of a dollar, and times in milliseconds. */
const MIGRATIONS: ((dialect: Store['dialect']) => string)[] = [
  (dialect) => `
    CREATE TABLE accounts (
      name TEXT PRIMARY KEY, owner_id TEXT, is_public INTEGER NOT NULL DEFAULT 0,
      funded BIGINT NOT NULL DEFAULT 0, spent BIGINT NOT NULL DEFAULT 0, held BIGINT NOT NULL DEFAULT 0);
    CREATE TABLE runs (
      id TEXT PRIMARY KEY, account TEXT NOT NULL, agent TEXT, item BIGINT, is_public INTEGER NOT NULL,
      repository_id TEXT, github_run_id TEXT, github_run_attempt BIGINT,
      models TEXT NOT NULL, max_spend BIGINT NOT NULL, max_requests BIGINT NOT NULL, lifetime BIGINT NOT NULL,
      ticket_digest TEXT UNIQUE, token_digest TEXT UNIQUE,
      state TEXT NOT NULL, created_at BIGINT NOT NULL, expires_at BIGINT NOT NULL,
      spent BIGINT NOT NULL DEFAULT 0, held BIGINT NOT NULL DEFAULT 0, requests BIGINT NOT NULL DEFAULT 0,
      exhausted INTEGER NOT NULL DEFAULT 0,
      UNIQUE (repository_id, github_run_id, github_run_attempt));
    CREATE INDEX runs_by_account ON runs (account, id);
    CREATE INDEX runs_open ON runs (expires_at) WHERE state = 'open';
    CREATE TABLE days (
      account TEXT NOT NULL, day INTEGER NOT NULL, spent BIGINT NOT NULL, held BIGINT NOT NULL,
      PRIMARY KEY (account, day));
    CREATE TABLE holds (
      id TEXT PRIMARY KEY, run_id TEXT NOT NULL, account TEXT NOT NULL, day INTEGER NOT NULL,
      amount BIGINT NOT NULL, instance TEXT NOT NULL, deadline BIGINT NOT NULL)
      ${dialect === 'sqlite' ? 'WITHOUT ROWID' : ''};
    CREATE TABLE journal (
      seq ${SEQUENCE[dialect]}, at BIGINT NOT NULL, kind TEXT NOT NULL, account TEXT NOT NULL, reference TEXT NOT NULL,
      run_id TEXT, day INTEGER, funded BIGINT NOT NULL, spent BIGINT NOT NULL, held BIGINT NOT NULL, detail TEXT);
    ${APPEND_ONLY[dialect]}
    CREATE TABLE transfers (idempotency_key TEXT PRIMARY KEY, request TEXT NOT NULL);
    CREATE TABLE sponsorships (
      id TEXT PRIMARY KEY, account TEXT NOT NULL, public_login TEXT, monthly BIGINT NOT NULL,
      started_at BIGINT NOT NULL, payments INTEGER NOT NULL, due_at BIGINT);
    CREATE TABLE used_identities (id TEXT PRIMARY KEY, purpose TEXT NOT NULL, expires_at BIGINT NOT NULL);
    CREATE TABLE instances (id TEXT PRIMARY KEY, seen_at BIGINT NOT NULL);`,
];

export function migrate(store: Store): Promise<void> {
  return store.transaction(async (sql) => {
    await sql.script('CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)');
    const applied = (await sql.all('SELECT version FROM migrations')).length;
    if (applied > MIGRATIONS.length) {
      throw new UserError(
        `The ledger has version ${applied}, and this release knows only ${MIGRATIONS.length}. Upgrade open-autonomy.`,
      );
    }
    for (const [offset, migration] of MIGRATIONS.slice(applied).entries()) {
      await sql.script(migration(store.dialect));
      await sql.run('INSERT INTO migrations (version) VALUES (?)', applied + offset + 1);
    }
  });
}
