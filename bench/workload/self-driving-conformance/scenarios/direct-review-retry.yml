id: direct-review-retry
description: A review that a maintainer asked for starts a bounded retry by dispatch.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: develop-only }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
    - require: Show the command demo --help.
      shell: ["echo demo --help >> README.md"]
      result: { summary: Add an example., plan: It shows a command. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
    - require: Is there an example?
      result:
        summary: No, there is none.
        verdict: develop_retry
        risk: low
        findings: [{ rule: acceptance, message: Show the command demo --help. }]
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
  - comment: { item: 2, body: /agent reviewer Is there an example? }
    until: developer/apply
    expect:
      pull_count: 1
      runs: [{ workflow: developer, event: workflow_dispatch, count: 2 }]
      decisions: [{ kind: dispatch/requested, agent: developer, contains: retry 1 of 2, count: 1 }]
      decision_order: [review/pass, review/develop_retry, develop/completed, publish/accepted]
  - comment: { item: 1, body: /agent stop }
expect:
  default_branch: untouched
