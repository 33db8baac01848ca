id: colleague-findings
description: Alerts and a failing check become one issue each, within the day's cap, and close with their cause. The dashboard shows what waits.
repo:
  files: { README.md: "# Demo\n" }
  variables: { PUBLIC_AGENT_DASHBOARD: true }
  policy:
    autonomy: { max_findings_per_day: 2 }
    gh-actions: { alerts: [dependabot, code_scanning] }
steps:
  - status: { context: deploy, state: failure }
  - alert: { kind: dependabot, number: 7, summary: Overflow in the parser, place: left-pad }
  - alert: { kind: code_scanning, number: 8, summary: Injection, place: src/run.js }
  - schedule: autonomy-sweep
    expect:
      issue_count: 3
      issues:
        1: { title: A check fails on main, body: { contains: "`deploy` failed" } }
        2: { title: Dependabot alert 7 needs a maintainer, body: { absent: [Overflow, left-pad] } }
        3: { title: Agent dashboard }
      decisions: [{ contains: Overflow, count: 0 }]
  - status: { context: deploy, state: success }
  - alert: { kind: dependabot, number: 7 }
  - comment: { item: 3, body: /agent pause repo }
    expect: { issues: { 3: { body: { contains: "/agent resume repo" } } } }
  - comment: { item: 3, body: /agent resume repo }
  - advance_minutes: 1440
  - schedule: autonomy-sweep
expect:
  issue_count: 4
  issues:
    {
      1: { state: closed },
      2: { state: closed },
      3: { body: { absent: paused } },
      4: { title: { contains: Code scanning alert 8 } },
    }
