export interface User {
  login: string;
  id: number;
  type: 'User' | 'Bot' | 'Organization';
  /** A personal token with every scope. */
  token: string;
}

const ROLES = ['none', 'read', 'triage', 'write', 'maintain', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export type Level = 'none' | 'read' | 'write';
/** A `permissions:` block. Scopes that it leaves out are `none`. */
export type Permissions = Partial<Record<string, Level>>;

/** Names the job that did something. */
export interface Origin {
  /** `<workflow file without its extension>/<job id>` */
  job?: string;
  run?: number;
  jobNumber?: number;
}

/** Whoever holds a token. */
export interface Caller {
  user: User;
  /** Present on a GITHUB_TOKEN, which works in one repository only. */
  grant?: { repositoryId: number; permissions: Permissions };
  origin: Origin;
}

export function atLeast(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export function permits(permissions: Permissions, scope: string, level: string): boolean {
  if (scope === 'metadata') return level === 'read';
  return permissions[scope] === 'write' || permissions[scope] === level;
}
