export interface CommonOptions {
  dir: string;
  json?: boolean;
  codeHost?: 'local-git' | 'github';
}

export interface EngineOptions extends CommonOptions {
  /** The names of further variables that runs may see. */
  env: string[];
}
