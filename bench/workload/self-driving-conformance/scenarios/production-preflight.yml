id: production-preflight
description: Preflight reports the configuration of a provisioned repository, says what it could not check, and starts no agent.
repo:
  files:
    test.sh: "exit 0\n"
    .open-autonomy/provision.json: |
      {
        "required_secrets": ["DEPLOY_KEY"],
        "variables": [{ "name": "PUBLIC_AGENT_MAINTAINERS", "value": "owner" }],
        "branch_protection": { "required_checks": ["ci", "agent-review"] }
      }
  secrets: { DEPLOY_KEY: made-up-deploy-key }
  policy:
    ci: { commands: [sh test.sh] }
steps:
  - cli: { args: [provision, --yes], output: { contains: 'ruleset "open-autonomy checks"' } }
  # An admin's login can read what the workflow's token cannot.
  - cli:
      args: [doctor]
      output: { contains: ["`DEPLOY_KEY` is set", Workflows may open pull requests, "Ready:"] }
  - dispatch: { workflow: autonomy-preflight }
expect:
  runs:
    - { workflow: autonomy-preflight, conclusion: success, count: 1 }
  jobs:
    - job: autonomy-preflight/preflight
      contains:
        - pass variables
        - pass labels
        - "pass protection: `main` requires `ci`, `agent-review`, and the merge gate agrees"
        - "pass proxy: This proxy trusts acme/app"
        - is allowed and priced
        - "skip secrets: Could not check"
        - "skip pull-requests: Could not check"
        - "Ready:"
  artifacts:
    - { workflow: autonomy-preflight, file: report.json, contains: '"ready": true' }
    - {
        workflow: autonomy-preflight,
        file: report.md,
        contains: ["### Passed", "### Not checked"],
        absent: "### Failed",
      }
  issue_count: 0
  model_runs: []
  budgets: []
  default_branch: untouched
