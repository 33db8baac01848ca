packages:
  - packages/*
  - services/*
  - bench
