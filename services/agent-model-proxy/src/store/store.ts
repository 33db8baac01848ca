export type Value = string | number | null;

/** Statements are written once, in the SQL that both databases share, with `?` for each value. */
export interface Sql {
  all<Row>(text: string, ...values: Value[]): Promise<Row[]>;
  /** For a statement that gives at most one row. */
  get<Row>(text: string, ...values: Value[]): Promise<Row | undefined>;
  run(text: string, ...values: Value[]): Promise<void>;
}

export interface Transaction extends Sql {
  script(text: string): Promise<void>;
  insert(table: string, columns: readonly string[], rows: Value[][]): Promise<void>;
  /** Deletes rows by `id`, and gives the ids that were there. */
  remove(table: string, ids: string[]): Promise<string[]>;
}

export interface Store extends Sql {
  readonly dialect: 'sqlite' | 'postgres';
  /** Runs alone: no other transaction, of any instance, overlaps it. A throw rolls it back. */
  transaction<Result>(work: (sql: Transaction) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** Gives a function that runs its tasks one after another. */
export function inTurn(): <Result>(task: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return result;
  };
}
