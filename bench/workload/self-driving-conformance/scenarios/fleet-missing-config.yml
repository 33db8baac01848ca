id: fleet-missing-config
description: Missing configuration blocks work and lists each fix. Once it is supplied, preflight lifts the block.
repo:
  files:
    test.sh: "exit 0\n"
    .open-autonomy/provision.json: |
      {
        "required_secrets": ["DEPLOY_KEY"],
        "branch_protection": { "required_checks": ["ci", "agent-review"] }
      }
  variables: { MODEL_PROXY_URL: null }
  policy:
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: It needs a detail.
        effects: [{ type: triage, item: 2, outcome: needs_info, reason: "Which command should it show?" }]
steps:
  - cli:
      args: [doctor]
      exit_code: 1
      output: { contains: [gh secret set DEPLOY_KEY, "`MODEL_PROXY_URL` is not set", Not ready] }
  - schedule: autonomy-preflight
    expect:
      runs: [{ workflow: autonomy-preflight, conclusion: failure }]
      artifacts: [{ workflow: autonomy-preflight, file: report.json, contains: '"ready": false' }]
      issues:
        1:
          state: open
          labels: [agent-repo-paused]
          body:
            contains:
              - /actions/runs/
              - "`MODEL_PROXY_URL` is not set"
              - open-autonomy provision --proxy-url URL
              - Labels are missing
              - "`main` does not require `ci`, `agent-review`"
  - open_issue: { title: Add usage, body: One line. }
  - comment: { item: 2, body: /agent developer }
  - schedule: pm
    expect:
      issues:
        2: { comments: [{ contains: "paused by the label `agent-repo-paused` on #1" }] }
      model_runs: []
      budgets: []
  - cli:
      args: [provision, --yes, --proxy-url, "{{proxy_url}}"]
      output: { contains: [Started autonomy-preflight.yml, gh secret set DEPLOY_KEY] }
  - schedule: pm
expect:
  runs:
    - { workflow: autonomy-preflight, conclusion: success, count: 1 }
  issues:
    1: { state: closed, labels: [], comments: [{ contains: no longer pauses the agents }] }
    2: { labels: { contains: needs-info } }
  model_runs: [{ agent: pm, count: 1 }]
  default_branch: untouched
