#!/bin/sh
status=0
node seed.mjs 2>&1 | grep -q "^Usage" || { echo "seed.mjs does not say how it is used"; status=1; }
for page in docs/*.md; do
  head -n 1 "$page" | grep -q '^# ' || { echo "$page: the first line must be a title"; status=1; }
done
exit $status
