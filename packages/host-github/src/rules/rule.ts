import type { Installation } from '@open-autonomy/core';
import { DEFAULT_POLICY } from '@open-autonomy/core';

export interface Pattern {
  operator: 'starts_with' | 'ends_with' | 'contains' | 'regex';
  pattern: string;
  negate?: boolean;
}

/** The parameters that are read, by the type of rule. */
type Parameters = Record<
  | 'creation'
  | 'update'
  | 'deletion'
  | 'non_fast_forward'
  | 'required_linear_history'
  | 'merge_queue'
  | 'required_deployments'
  | 'required_signatures'
  | 'workflows'
  | 'code_scanning'
  | 'code_quality'
  | 'code_coverage'
  | 'copilot_code_review'
  | 'license_compliance_scanning',
  object
> &
  Record<
    | 'commit_message_pattern'
    | 'commit_author_email_pattern'
    | 'committer_email_pattern'
    | 'branch_name_pattern'
    | 'tag_name_pattern',
    Pattern
  > & {
    pull_request: {
      allowed_merge_methods?: string[];
      required_approving_review_count?: number | undefined;
      require_code_owner_review?: boolean | undefined;
      require_last_push_approval?: boolean | undefined;
      require_extra_approval_for_unattributed_changes?: boolean | undefined;
      required_review_thread_resolution?: boolean | undefined;
      required_reviewers?: unknown[];
    };
    required_status_checks: {
      required_status_checks: { context: string; integration_id?: number | null | undefined }[];
    };
    file_path_restriction: { restricted_file_paths?: string[] };
    max_file_path_length: { max_file_path_length?: number };
    file_extension_restriction: { restricted_file_extensions?: string[] };
    max_file_size: { max_file_size?: number };
  };

export type RuleOf<Type extends keyof Parameters> = {
  [One in Type]: { type: One; parameters?: Parameters[One] };
}[Type];

export type BranchRule = RuleOf<keyof Parameters>;

/** A branch that we merge into or push to. */
export interface Place {
  kind: 'default' | 'proposal' | 'log';
  branch: string;
  installation: Installation;
  /** Whether one of the jobs of `ci.workflows` has this name. Left out where that is not known. */
  isOwnJob?: (name: string) => boolean;
  hasQueue: boolean;
}

export interface Verdict {
  /** Whether the rule refuses every merge or push. Otherwise it refuses some, or waits for a person. */
  blocks: boolean;
  /** What is wrong, worded to follow the branch's name. */
  problem: string;
  fix: string;
}

export type Judge<Type extends keyof Parameters = keyof Parameters> = (rule: RuleOf<Type>, place: Place) => Verdict[];

export function obstacle(problem: string, fix: string): Verdict {
  return { blocks: true, problem, fix };
}

export function remark(problem: string, fix: string): Verdict {
  return { blocks: false, problem, fix };
}

/** Whether commits are by the default committer. GitHub signs a commit only in the name of the token's own bot. */
export function hasUsualCommitter({ committer }: Pick<Installation, 'committer'>): boolean {
  const { bot_name: name, bot_email: email } = DEFAULT_POLICY['gh-actions'];
  return committer.name === name && committer.email === email;
}
