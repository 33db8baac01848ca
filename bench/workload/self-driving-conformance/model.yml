pm:
  - result:
      summary: Three issues are clear, and one is not.
      effects:
        - { type: triage, item: 1, outcome: develop, reason: One line in the README. }
        - { type: triage, item: 2, outcome: needs_info, reason: "Which command did you run, and what did it print?" }
        - { type: triage, item: 4, outcome: develop, reason: One new file. }
        - { type: triage, item: 5, outcome: develop, reason: One new file. }
developer:
  - item: 1
    shell: ["echo 'Run the tests with `sh test.sh`.' >> README.md"]
    result: { summary: Say how to run the tests. }
  - item: 5
    shell: ["echo 'Open an issue first.' > CONTRIBUTING.md"]
    result: { summary: Add a guide for contributors. }
reviewer:
  - result: { summary: It is what the issue asks for., verdict: pass, risk: low }
