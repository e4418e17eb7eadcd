# shellcheck shell=bash disable=SC2154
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

# The rest use no closed form.
search=(--engine search)
count_lost=(--engine search --only lose --count)

# boards SIZE: a thousand games, half of them next to a losing position, as SIZE.batch and SIZE.in.
boards() {
  awk -v size="$1" 'BEGIN {
    for (i = 1; i <= 1000; i++) {
      n = int((i * 7919 % 1000 + 0.9) * size / 2619)
      x = int(n * (1 + sqrt(5)) / 2)
      if (i % 2) print x, x + n + i % 3; else print size - i, i * 104729 % size
    }
  }' >"$1.batch"
  printf '%s %s\n1000\n' "$1" "$1" | cat - "$1.batch" >"$1.in"
}
queen_games=("${search[@]}" --format winner --batch)

row_search_cow_checkers() {
  compile baselines/cow_checkers_pairs
  boards 1000000
  boards 10000000
  RUNS=20 input=1000000.in compare "Cow Checkers, 1,000 games on 10^6 × 10^6" \
    whowins solve cow-checkers "${queen_games[@]}" 1000000.batch vs cow_checkers_pairs
  input=10000000.in compare "The same on 10^7 × 10^7" \
    whowins solve cow-checkers "${queen_games[@]}" 10000000.batch vs cow_checkers_pairs
  filter="wc -l" compare "10^7 against our own 10^6" \
    whowins solve cow-checkers "${queen_games[@]}" 10000000.batch vs \
    whowins solve cow-checkers "${queen_games[@]}" 1000000.batch
}

row_search_queens() {
  boards 1000000
  for game in maharaja misere-wythoff; do
    RUNS=20 filter="wc -l" compare "\`$game\` against our own Cow Checkers, 10^6 × 10^6" \
      whowins solve $game "${queen_games[@]}" 1000000.batch vs \
      whowins solve cow-checkers "${queen_games[@]}" 1000000.batch
  done
}

row_search_stones() {
  local tests=$bench/../../shared/judge/stones.tsv n m k l answer
  local stones=(whowins solve stones "${search[@]}" --format winner)
  compile baselines/stones_formula
  if [[ ! -f $tests ]]; then
    echo "$tests is missing, so one large case stands for the judge's" >&2
    tests=stones.tsv
    printf 'N\tM\tK\tL\n1000000 804588 705444 292263 Romeo\n' >$tests
  fi
  tail -n +2 "$tests" | while read -r n m k l answer _; do
    rm -f case.runs
    for _ in 1 2 3; do
      [[ $(measure case.runs "${stones[@]}" N="$n" M="$m" K="$k" L="$l") == "$answer" ]]
    done
    echo "$(sort -g case.runs | sed -n 1p) $n $m $k $l"
  done >stones.runs
  read -r _ _ n m k l < <(sort -gr stones.runs)
  compare "StonesGame, the slowest of $(wc -l <stones.runs) tests, against the closed form" \
    "${stones[@]}" N="$n" M="$m" K="$k" L="$l" vs stones_formula "$n" "$m" "$k" "$l"
  filter="wc -l" compare "That case at ten times the size, against itself" \
    "${stones[@]}" N="${n}0" M="${m}0" K="$((10 * k - k % 2))" L="$((10 * l - (l - m) % 2))" vs \
    "${stones[@]}" N="$n" M="$m" K="$k" L="$l"
}

row_search_three_piles() {
  compile baselines/three_piles
  compare "Project Euler 260, heaps to 1,000" whowins table three-pile-wythoff "${search[@]}" \
    x=0..1000 y=0..1000 z=0..1000 --only lose --where 'x<=y<=z' --total x+y+z vs three_piles
}

row_search_squares() {
  compile baselines/square_sieve
  compare "Subtract-a-square to 10^7" \
    whowins table subtract-a-square n=0..1e7 "${count_lost[@]}" vs square_sieve
}

row_search_splits() {
  compile baselines/all_splits
  RUNS=2 compare "Grundy's game, values to 2 × 10^5" \
    whowins table grundys-game n=0..2e5 "${search[@]}" --value grundy --format bfile vs all_splits
}

# shapeless LABEL BASELINE GAME RANGE...
shapeless() {
  compile "baselines/$2"
  compare "$1" whowins table "${@:3}" "${count_lost[@]}" vs "$2"
}

row_search_chomp() {
  shapeless "Three-row Chomp to 250" chomp_table chomp-3 a=1..250 b=0..250 c=0..250
}
row_search_fibonacci_nim() {
  shapeless "Fibonacci nim to 4,000" fibonacci_nim_table fibonacci-nim n=0..4000 m=0..4000
}
row_search_digits() { shapeless "The cow digit game to 10^7" digits_table cow-digit n=0..1e7; }
row_search_divisors() { shapeless "The divisor game to 10^6" divisors_table divisor-game n=1..1e6; }
row_search_bit_mask() {
  shapeless "Kayles on a mask of 23 bits" bit_mask_table "$bench/games/bit-mask.game" 'row=0..2**23-1'
}

# problem LABEL NAME: problems/NAME.game on a largest input.
problem() {
  compile problem_input
  compile "baselines/$2_problem"
  problem_input "$2" >"$2.in"
  input=$2.in compare "$1: \`judge\`" whowins judge "$bench/problems/$2.game" vs "$2_problem"
  whowins export "$bench/problems/$2.game" -o "$2.cpp"
  "${CXX:-c++}" -std=c++17 -O2 "$2.cpp" -o "$2.exported"
  input=$2.in compare "$1: \`export\`" "./$2.exported" vs "$2_problem"
}

row_problem_row() { problem "A row of 3,000 with scores" row; }
row_problem_subtraction() { problem "100 amounts from a heap of 10^6" subtraction; }
row_problem_intervals() { problem "20 games of 500 intervals that split" intervals; }
row_problem_mask() { problem "A mask of 20 bits with scores" mask; }
row_problem_graph() { problem "A graph of 2 × 10^5 arcs with draws" graph; }

row_plot_cow_checkers() {
  local board=(cow-checkers x=0..1e6 y=0..1e6)
  local solving=(whowins table "${board[@]}" --only lose --count)
  # A picture and a count have nothing to compare; tests/plot checks the picture.
  filter="echo none" compare "Plot of Cow Checkers at 10^6 × 10^6, as text" \
    whowins plot "${board[@]}" vs "${solving[@]}"
  filter="echo none" compare "The same as PNG" \
    whowins plot "${board[@]}" -o rays.png vs "${solving[@]}"
}

# The whole of Python's run counts: starting, reading the file and printing too.
row_python_batch() {
  local python=${PYTHON:-python3} form
  if ! "$python" -c 'from whowins import Game' 2>/dev/null; then
    echo "$python has no whowins, so the module is not measured; set PYTHON to one that has" >&2
    return
  fi
  awk 'BEGIN { for (i = 1; i <= 1e6; i++) print i * 7919 % 1000003, i * i % 999983 }' >million.batch
  local command=(whowins solve cow-checkers --batch million.batch)
  for form in array tuples; do
    compare "Python, the winners of a million queries ($form), against the command" \
      "$python" "$bench/python_batch.py" million.batch $form winners vs \
      "${command[@]}" --format winner
    filter="cut -d ' ' -f 1" compare "The same with their moves" \
      "$python" "$bench/python_batch.py" million.batch $form moves vs "${command[@]}"
  done
}
