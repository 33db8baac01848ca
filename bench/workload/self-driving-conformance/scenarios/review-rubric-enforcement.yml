id: review-rubric-enforcement
description: A change that passes its checks and fails the rubric goes to a person, with the item named.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
    .open-autonomy/review-rubric.yml: |
      schema: open-autonomy.review-rubric.v1
      criteria:
        - { id: no-tracking, title: Privacy, pass: No page loads a tracker., fail: A page loads a tracker. }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo '<img src=tracker.gif>' >> README.md"]
      result: { summary: Count the readers. }
  reviewer:
    - require: [no-tracking, No page loads a tracker., .open-autonomy/constitution.md]
      result:
        summary: This tracks readers.
        verdict: human_required
        risk: medium
        findings: [{ rule: no-tracking, message: The image is a tracker. }]
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
expect:
  default_branch: untouched
  issues:
    1: { labels: [human-required] }
  pulls:
    2:
      statuses: { ci: success, agent-review: failure }
      reviews: [{ contains: [human_required, no-tracking], count: 1 }]
  decisions: [{ kind: review/human_required, contains: "rubric:no-tracking", count: 1 }]
