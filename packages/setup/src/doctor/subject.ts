import type { Installation, PlannedFile, Policy, Profile, Variables } from '@open-autonomy/core';
import type { ProvisionFile, RepositoryAccess, RepositoryInfo } from '@open-autonomy/host-github';
import type { AuditableLog, Repository } from '@open-autonomy/runtime';

import type { BuiltRuntime } from '@open-autonomy/substrate-github/parts';

export interface PreflightOptions extends RepositoryAccess {
  repository: Repository;
  log: AuditableLog;
  /** The variables that a job was given, which are only ours. Without them, all are read through the API. */
  jobVariables?: Variables | undefined;
  /** The workflows that this release would compile. A job gives no version or runtime, since it is the installed release. */
  compiler: { version?: string; runtime?: BuiltRuntime; workflows(profile: Profile, policy: Policy): PlannedFile[] };
  /** Whether the maintainer's machine has a program. A job cannot tell, since the checks run on another kind of runner. */
  hasProgram?: (name: string) => boolean;
  /** How to prove to the proxy who is asking: a job has OIDC, and an operator has the token of one proxy. */
  proxyLogin?: { idToken(audience: string): Promise<string> } | { url: string; adminToken: string } | undefined;
}

/** What the checks look at: the default branch as GitHub has it, since that is what jobs run. */
export interface Subject extends PreflightOptions {
  info: RepositoryInfo;
  tip: string;
  read(path: string): Promise<Buffer | undefined>;
  /** The repository's variables. Undefined when the token may not read them. */
  variables: Variables | undefined;
  installation: Installation;
  file: ProvisionFile;
}

/** What a check needs that reads only files. */
export type FileSubject = Pick<Subject, 'read' | 'installation' | 'hasProgram' | 'compiler' | 'tip'> & {
  repository: Pick<Repository, 'readFiles'>;
};

export function variableCommand({ info }: Pick<Subject, 'info'>, name: string, value: string): string {
  return `\`gh variable set ${name} --body ${value} --repo ${info.full_name}\``;
}
