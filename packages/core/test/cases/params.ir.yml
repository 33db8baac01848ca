schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker:
    behavior: developer
    capabilities: []
    triggers:
      - dispatch: true
        params:
          REF: subject.id
          TEXT: subject.text
          text: subject.text
          NODE_OPTIONS: subject.text
          issue_number: subject.actor
          my-name: subject.actor
