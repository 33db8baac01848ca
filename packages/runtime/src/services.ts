import type { Installation } from '@open-autonomy/core';
import type { RunIdentity } from '@open-autonomy/gates';
import type { Budgets } from './ports/budgets.ts';
import type { CodeHost } from './ports/code-host.ts';
import type { Harness } from './ports/harness.ts';
import type { Jobs } from './ports/jobs.ts';
import type { LogStore } from './ports/log-store.ts';
import type { Repository } from './ports/repository.ts';
import type { WorkEnvironment } from './ports/work-environment.ts';
import type { Notice } from './surfaces/messages.ts';
import type { Delivery } from './surfaces/send-notice.ts';

/** All that a substrate gives to one job. */
export interface Services {
  installation: Installation;
  host: CodeHost;
  repository: Repository;
  log: LogStore;
  jobs: Jobs;
  budgets: Budgets;
  /** Whether the dashboard is kept in an issue. On a maintainer's own machine, the terminal shows it instead. */
  keepsDashboardIssue?: boolean;
  run: RunIdentity;
  /** Values that must never be written down. */
  secrets: string[];
  /** Sends to the policy's surfaces. It does not throw. */
  notify(notice: Omit<Notice, 'url'> & { item: number }): Promise<Delivery[]>;
  /** One line for the job's log and summary. It may hold anybody's text. */
  say(line: string): void;
  sleep(ms: number): Promise<void>;
}

export interface WorkServices extends Services, WorkEnvironment {
  harness: Harness;
}
