id: duplicate-finder
description: The second report of a fault is pointed to the first, and the first gets no comment.
profile: .
repo:
  files: { README.md: "# Demo\n" }
model:
  duplicate-finder:
    - { item: 1, result: { summary: No duplicate. } }
    - item: 2
      tools: [{ name: find_issues, input: { words: date } }, { name: read_issue, input: { number: 1 } }]
      result: { summary: Same as 1., effects: [{ type: comment, body: "This looks like #1." }] }
steps:
  - open_issue: { title: A date alone fails, body: It raises ValueError. }
  - open_issue: { title: Crash on a bare date, body: See the title. }
expect:
  issues:
    1: { comments: [] }
    2: { state: open, comments: [{ contains: This looks like }] }
  model_runs: [{ item: 2, tool_output: { contains: It raises ValueError. } }]
