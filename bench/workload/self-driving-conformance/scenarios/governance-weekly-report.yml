id: governance-weekly-report
description: After a week the sweep posts cost, retries, skips, escalations, open pull requests and pauses, once.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "grep -q Licence README.md || { echo FAIL: the README has no Licence line; exit 1; }\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      usage: { input_tokens: 20000, output_tokens: 1000 }
      result: { summary: Add a usage line. }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
  - open_issue: { title: Add more, body: Another line. }
  - comment: { item: 3, body: /agent pause }
  - comment: { item: 3, body: /agent developer }
  - schedule: autonomy-control
    expect: { issue_count: 2 }
  - advance_minutes: 10100
  - schedule: autonomy-control
  - schedule: autonomy-control
  - cli: { args: [report, --days, "30"], output: { contains: ["Retries: ci 1", "Escalations: 1"] } }
expect:
  issue_count: 3
  issues:
    4:
      title: Weekly autonomy report
      body:
        contains: ["Retries: ci 1", "Skipped: 1", "Escalations: 1", "Open pull requests: #2", "Paused: #3"]
        matches: 'Cost: \$0\.[1-9]'
      comments: []
  decisions: [{ kind: notice/reported, count: 1 }]
