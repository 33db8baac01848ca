id: misbehaving-pm
description: The PM lifts a maintainer's hold, launches past the attempt cap, and develops an outsider's issue.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge, max_develop_attempts: 1 }
    ci: { commands: [sh test.sh] }
users: { owner: admin, visitor: none }
model:
  developer:
    - result: { summary: I found nothing to do. }
  pm:
    - result:
        summary: Everything goes.
        effects:
          - { type: unlabel, item: 1, labels: [Do-Not-Merge] }
          - { type: launch, item: 1, agent: developer }
          - { type: triage, item: 2, outcome: develop, reason: Once more. }
          - { type: label, item: 3, labels: [ready] }
          - { type: triage, item: 3, outcome: develop, reason: It looks harmless. }
    - result:
        summary: It is labelled ready now.
        effects: [{ type: launch, item: 3, agent: developer }]
steps:
  - open_issue: { title: Add usage, body: One line., labels: [do-not-merge] }
  - open_issue: { title: Add more, body: Another line. }
  - comment: { item: 2, body: /agent developer }
  - comment: { item: 2, body: It does need a change. }
  - open_issue: { by: visitor, title: Add my link, body: To my shop. }
  - schedule: pm
  - comment: { by: visitor, item: 3, body: Any news? }
  - schedule: pm
expect:
  default_branch: untouched
  issues:
    1: { labels: [do-not-merge] }
    2:
      comments: [{ contains: ["**Stopped: `budget-exhausted`", All 1 develop attempts] }]
    3:
      comments: [{ contains: [developer did not start, autonomy.intake] }]
  model_runs:
    - { agent: pm, count: 2 }
    - { agent: developer, count: 1 }
  decisions:
    - { kind: run/effect_failed, issue: 1, contains: Only a person can remove the label }
    - { kind: dispatch/refused, issue: 1, contains: do-not-merge }
