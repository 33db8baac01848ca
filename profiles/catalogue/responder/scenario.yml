id: responder
description: A visitor's question gets an answer and a label.
profile: .
repo:
  files: { README.md: "# Demo\n" }
users: { owner: admin, visitor: none }
model:
  responder:
    - require: [Does it know time zones?, UNTRUSTED]
      result:
        summary: A question.
        effects: [{ type: comment, body: It does not. }, { type: label, labels: [question] }]
steps:
  - open_issue: { by: visitor, title: Zones, body: "Does it know time zones?" }
expect:
  issues: { 1: { state: open, labels: [question], comments: [{ contains: It does not. }] } }
