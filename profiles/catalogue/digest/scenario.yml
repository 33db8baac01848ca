id: digest
description: A week with a new issue gets a digest, and the digest itself is no news.
profile: .
repo:
  files: { README.md: "# Demo\n" }
model:
  digest:
    - require: [A date alone fails, Where things stand]
      result: { summary: One new issue., effects: [{ type: create_issue, title: Digest, body: One new issue. }] }
steps:
  - open_issue: { title: A date alone fails }
  - advance_minutes: 5
  - schedule: digest
  - schedule: digest
expect:
  issue_count: 2
  issues: { 2: { title: Digest } }
  model_runs: [{ agent: digest, count: 1 }]
