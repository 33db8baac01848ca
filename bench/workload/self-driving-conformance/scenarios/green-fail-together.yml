id: green-fail-together
description: Three approved changes take turns. One lands with no new review or approval, and one fails with those before it.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: develop-only, max_ci_retries: 0 }
    ci: { commands: ["test ! -e left -o ! -e right"] }
model:
  developer:
    - { item: 1, shell: ["touch left"], result: { summary: Left. } }
    - { item: 2, shell: ["touch middle"], result: { summary: Middle. } }
    - { item: 3, shell: ["touch right"], result: { summary: Right. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Left }
  - open_issue: { title: Middle }
  - open_issue: { title: Right }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
  - dispatch: { workflow: developer, inputs: { issue_number: 2 } }
  - dispatch: { workflow: developer, inputs: { issue_number: 3 } }
  - comment: { item: 4, body: "/agent approve {{short_head:4}}" }
  - together:
      - comment: { item: 5, body: "/agent approve {{short_head:5}}" }
      - comment: { item: 6, body: "/agent approve {{short_head:6}}" }
expect:
  default_branch: { changed: [left, middle] }
  pulls: { 4: { state: merged }, 5: { state: merged }, 6: { state: open, statuses: { ci: failure } } }
  model_runs: [{ agent: reviewer, count: 3 }]
  decisions: [{ kind: ci/requested, count: 5 }]
