# yamllint disable-file
# What the agents may do in this repository. This file is yours: an upgrade never rewrites it.
# To stop everything, comment `/agent pause repo` on any issue.

autonomy:
  # To let agents propose changes, set develop-only, and run `open-autonomy add pm developer`.
  level: review-only

  # Reviews a day for people without write access.
  public_reviews_per_day: 5

# In cents.
# budget:
#   max_daily_usd_cents: 2000
