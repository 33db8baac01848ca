schema: open-autonomy.roadmap.v2
direction: >-
  Build a word counter. `node src/cli.mjs [--top N] [FILE...]` prints the most frequent words of the files, or of
  standard input when no file is named. Each line is the count, a space and the word, most frequent first, with ties in
  alphabetical order. A word is a run of letters of any alphabet, counted in lower case. N is 10 by default. A wrong
  argument or an unreadable file exits 2 with a one-line message. It needs only Node, and its tests are
  `test/*.test.mjs`.
items: []
