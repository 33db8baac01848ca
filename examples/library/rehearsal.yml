id: library-cookbook
description: A change without a test is sent back for one. The repaired change to the package merges only after a maintainer approves.
repo: { from: . }
model:
  developer:
    - shell:
        - |
          sed 's/{"h":/{"d": 86400, "h":/' durations/__init__.py > init.new && mv init.new durations/__init__.py
      result: { summary: Accept days. }
    - require: no test fails without it
      shell:
        - |
          printf '\n    def test_days(self):\n        self.assertEqual(seconds("1d1s"), 86401)\n' >> tests/test_seconds.py
      result: { summary: "Accept days, with a test.", plan: Add the missing test. }
  reviewer:
    - result: { summary: The new unit is tested., verdict: pass, risk: low }
steps:
  - open_issue: { title: Accept days, body: '`seconds("2d")` should work.' }
  - comment: { item: 1, body: /agent developer }
    expect:
      default_branch: untouched
      pulls:
        2: { state: open, changed: [durations/__init__.py, tests/test_seconds.py] }
  - review: { item: 2, state: approve }
expect:
  issues:
    1: { state: closed }
  pulls:
    2: { state: merged }
