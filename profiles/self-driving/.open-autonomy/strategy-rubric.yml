# yamllint disable-file
# The strategy reviewer judges each change to the roadmap by these criteria.
schema: open-autonomy.strategy-rubric.v1
criteria:
  - id: direction
    title: Serves the stated direction
    pass: Each item moves the project towards the direction that the maintainers wrote.
    fail: An item serves another aim, or the direction itself was edited.
  - id: evidence
    title: Answers a real need
    pass: The summary points to an issue, a file or a gap against the direction, and that evidence holds.
    fail: The need is generic, guessed or invented.
  - id: novelty
    title: Is not already covered
    pass: No item, issue or existing code covers it, and the maintainers have not declined it.
    fail: It repeats work that is planned, done or declined.
  - id: verifiable
    title: Can be finished
    pass: An item fits one pull request, and its acceptance criteria can each be observed.
    fail: An item is open-ended, or nobody could tell when it is done.
  - id: continuity
    title: Respects the existing plan
    pass: Ids are unchanged, dependencies exist and form no cycle, and each change of priority has a reason.
    fail: A maintainer's item was dropped, rewritten or taken out of the proposed state.
  - id: constitution
    title: Keeps the principles
    pass: Every item can be built without breaking a principle.
    fail: An item needs a breach, or widens the agents' authority.
verdicts:
  pass_low:
    requires:
      - Every criterion passes for every item that was added or changed.
  fail:
    use_when: An item needs sharpening, splitting or removing. The verdict is develop_retry.
  human_required:
    use_when: The change alters the direction or a maintainer's item, or commits the project to a cost or a promise.
