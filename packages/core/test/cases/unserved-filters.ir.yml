schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  reviewer:
    behavior: reviewer
    capabilities: [code:review]
    triggers:
      - { event: pull_request, config: { labels: [ready] } }
      - { event: pull_request_target, config: { paths: [src/**], types: [labeled, reopened] } }
      - { event: issue_comment, config: { types: [edited] } }
      - { event: push, config: { paths: ["src/[a"] } }
