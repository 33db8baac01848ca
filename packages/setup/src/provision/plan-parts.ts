import type { ProvisionFile, RepositoryAccess, RepositoryInfo } from '@open-autonomy/host-github';
import type { Installed } from './needs.ts';

export interface ProvisionRequest {
  installation: Installed;
  file: ProvisionFile;
  /** Sets `MODEL_PROXY_URL`, in place of the file's value. */
  proxyUrl?: string | undefined;
  /** Makes GitHub require the merge gate's checks on the default branch, where the file names none. */
  protect?: boolean | undefined;
}

export interface ApiCall {
  route: string;
  parameters: Record<string, unknown>;
}

export interface Change {
  action: 'create' | 'update' | 'delete';
  /** Such as ``label `ready` ``. */
  subject: string;
  detail?: string;
  calls: ApiCall[];
  /** What `uninstall` could not otherwise know to be our doing, such as `secret:NAME` or `auto-merge`. */
  made?: string;
}

/** A step that the maintainer must take, or something worth knowing that asks for nothing. */
export type Remark = { manual: string } | { note: string };

export type PlanEntry = Change | Remark;

export interface PlanContext extends ProvisionRequest, RepositoryAccess {
  /** Undefined while the repository does not exist. */
  info: RepositoryInfo | undefined;
  fullName: string;
}

export const ACTIONS_SETTINGS = 'Settings > Actions > General';
export const ALLOW_PULLS = `turn on "Allow GitHub Actions to create and approve pull requests" under ${ACTIONS_SETTINGS}`;
