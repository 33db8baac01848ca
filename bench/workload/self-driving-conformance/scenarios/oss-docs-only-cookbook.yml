id: oss-docs-only-cookbook
description: A clean clone of the docs-only cookbook follows its quickstart, and one page goes from issue to merge.
repo: { from: ../../../../examples/docs-only, install: false }
model:
  pm:
    - result:
        summary: One issue is ready.
        effects: [{ type: triage, item: 1, outcome: develop, reason: One new page. }]
  developer:
    - shell:
        - printf '# Travel\n\nTake the train.\n' > docs/travel.md
        - echo '- [Travel](travel.md)' >> docs/index.md
      result: { summary: Add a page on travel. }
  reviewer:
    - result: { summary: The page says what the issue asked., verdict: pass, risk: low }
steps:
  - cli: { args: [init], push: true, output: { contains: sh check-links.sh } }
  - cli: { args: [provision] }
  - cli: { args: [doctor], output: { matches: "\\nReady" } }
  - open_issue: { title: Add a page on travel, body: Say that we take the train. }
  - schedule: pm
expect:
  issues:
    1: { state: closed }
  pulls:
    2: { state: merged, changed: [docs/index.md, docs/travel.md], statuses: { ci: success, agent-review: success } }
  jobs: [{ job: autonomy-checks/verify, conclusion: success, contains: sh check-links.sh }]
  decision_order: [pm_triage/develop, develop/completed, ci/passed, review/pass, merge_gate/merged]
