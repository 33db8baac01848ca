id: testbed-cookbook
description: Of the three seeded issues, one merges, one gets a question, and one waits for a maintainer.
repo: { from: . }
model:
  pm:
    - result:
        summary: Two issues are clear.
        effects:
          - { type: triage, item: 1, outcome: develop, reason: One sentence. }
          - { type: triage, item: 2, outcome: needs_info, reason: "Which page, and what should it say?" }
          - { type: triage, item: 3, outcome: develop, reason: One number. }
  developer:
    - item: 1
      shell: ["echo It is closed on public holidays. >> docs/hours.md"]
      result: { summary: Mention public holidays. }
    - item: 3
      shell: ["sed s/20/25/ docs/prices.md > new && mv new docs/prices.md"]
      result: { summary: Raise the price. }
  reviewer:
    - result: { summary: It does what the issue asks., verdict: pass, risk: low }
steps:
  - shell: { run: "node seed.mjs {{repo}}" }
  - schedule: pm
expect:
  issue_count: 3
  pull_count: 2
  issues:
    1: { state: closed }
    2: { state: open, comments: [{ contains: Which page }] }
    3: { state: open }
  default_branch:
    files:
      docs/hours.md: { contains: public holidays }
      docs/prices.md: { contains: 20 euros }
  decisions:
    - { kind: merge_gate/merged, issue: 1 }
    - { kind: review/pass, issue: 3 }
    - { kind: merge_gate/human_required, issue: 3, contains: docs/prices.md }
