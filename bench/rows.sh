# shellcheck shell=bash
# Each function row_NAME is a benchmark. It runs in a scratch folder, with the `compile` and
# `compare` of bench/run.

row_cow_checkers_million() {
  compile cow_checkers_input
  cow_checkers_input >million.in
  compile baselines/cow_checkers_double
  input=million.in compare "Cow Checkers, a million games" \
    whowins judge cow-checkers million.in vs cow_checkers_double
}

row_start_up() {
  compile baselines/cow_checkers_double
  printf '3 3\n1\n1 1\n' >one.in
  RUNS=50 input=one.in compare "Start-up: one game" \
    whowins judge cow-checkers vs cow_checkers_double
}
