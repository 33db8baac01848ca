id: pull-reviewer
description: A person's pull request is reviewed at once, and is not merged.
profile: .
repo:
  files: { README.md: "# Demo\n" }
  policy: { autonomy: { level: review-only } }
model:
  pull-reviewer:
    - require: [Add a limit]
      result:
        summary: One fault.
        verdict: develop_retry
        risk: low
        findings: [{ rule: correctness, path: limit.txt, line: 1, message: Zero is no limit. }]
steps:
  - open_pull: { branch: limit, title: Add a limit, files: { limit.txt: "0\n" } }
expect:
  default_branch: untouched
  pulls: { 1: { state: open, reviews: [{ contains: One fault. }] } }
