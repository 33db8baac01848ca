/** From the strictest to the freest. */
export const LEVELS = ['audit-only', 'pm-comment', 'review-only', 'develop-only', 'auto-merge'] as const;
export type Level = (typeof LEVELS)[number];

export const HARNESSES = ['claude-code', 'codex', 'builtin', 'command'] as const;
export type HarnessName = (typeof HARNESSES)[number];

export const SURFACES = ['slack', 'discord', 'telegram', 'webhook'] as const;
export type SurfaceName = (typeof SURFACES)[number];

export interface BudgetSettings {
  max_usd_cents: number;
  max_requests: number;
}

export type McpServer = { command: string; args?: string[]; env?: Record<string, string> } | { url: string };

export interface ModelSettings {
  harness: HarnessName;
  name: string;
  /** The wire format of the built-in harness. `auto` is Anthropic's for `claude*` models and OpenAI's for others. */
  api: 'auto' | 'anthropic' | 'openai';
  /** The shell command of the `command` harness. */
  command?: string;
  mcp_servers: Record<string, McpServer>;
}

/** The policy after all layers. Keys are spelled as in `policy.yml`. */
export interface Policy {
  autonomy: {
    level: Level;
    levels: { labels: Record<string, Level>; paths: Record<string, Level> };
    paused: boolean;
    allowed_paths: string[];
    max_develop_attempts: number;
    max_ci_retries: number;
    max_review_retries: number;
    max_open_agent_prs: number;
    stale_run_minutes: number;
    stale_needs_info_minutes: number;
    stale_pr_days: number;
    trusted_bots: string[];
    /** `trusted`: opened by a maintainer, labelled `ready` by one, or planned. `ready`: only the label counts. */
    intake: 'trusted' | 'ready' | 'anyone';
    /** Issues that one PM run may triage. */
    pm_limit: number;
    public_reviews_per_day: number;
  };
  ci: {
    commands: string[];
    workflows: string[];
    required_checks: string[];
    optional_checks: string[];
    stale_after_minutes: number;
  };
  merge: {
    mode: 'gate' | 'native' | 'manual';
    maintainer_block_labels: string[];
    exempt_labels: string[];
    after_merge: string[];
  };
  risk: {
    human_required_paths: string[];
    human_required_topics: string[];
    exempt_paths: string[];
    exempt_topics: string[];
    max_changed_lines: number;
    max_changed_files: number;
  };
  budget: BudgetSettings & { agents: Record<string, Partial<BudgetSettings>> };
  model: ModelSettings & { agents: Record<string, Partial<ModelSettings>> };
  human: { maintainers_var: string; sla_minutes: number; surfaces: SurfaceName[] };
  planner: {
    issue_origin_label_prefix: string;
    phase_label_prefix: string;
    priority_labels: { high: string; medium: string; low: string };
  };
  'gh-actions': {
    runs_on: { trusted: string | string[]; work: string | string[] };
    setup_steps: Record<string, unknown>[];
    egress: string[];
    checks_timeout_minutes: number;
    bot_name: string;
    bot_email: string;
    acts_directly: string[];
    /** The GitHub environment that holds the surfaces' secrets. Only control and preflight enter it. */
    secrets_environment?: string;
    oidc_audience: string;
  };
}

export function budgetOf(policy: Policy, agent: string): BudgetSettings {
  const { agents, ...shared } = policy.budget;
  return { ...shared, ...agents[agent] };
}

export function modelOf(policy: Policy, agent: string): ModelSettings {
  const { agents, ...shared } = policy.model;
  return { ...shared, ...agents[agent] };
}
