# shellcheck shell=bash
# Sourced. Puts the tools that build the page on the PATH. `make_toolchain` makes what is missing:
# Emscripten and Node.js from conda-forge, and GMP and isl for WebAssembly from Debian's sources.

toolchain=${WHOWINS_WEB_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/whowins/web}
libraries=$toolchain/libraries
# shellcheck disable=SC2034 # For the scripts that source this.
emscripten=$toolchain/emscripten/lib/emscripten-4.0.9

export PATH=$toolchain/emscripten/bin:$PATH
export EM_BINARYEN_ROOT=$toolchain/binaryen

# once STEP DESCRIPTION: runs make_STEP, unless it has run to its end before.
once() {
  [[ ! -f $toolchain/$1.done ]] || return 0
  echo "$2"
  local log=$toolchain/$1.log
  # Not under `if` or `||`, where a failure inside would go unnoticed.
  set +e
  (set -e && "make_$1") >"$log" 2>&1
  local status=$?
  set -e
  if ((status != 0)); then
    tail -n 20 "$log"
    echo "That failed. All of its output is in $log"
    exit 1
  fi
  touch "$toolchain/$1.done"
}

from_conda_forge() {
  rm -rf "${toolchain:?}/$1"
  micromamba create --quiet --yes --prefix "$toolchain/$1" --override-channels -c conda-forge "${@:2}"
}

make_emscripten() {
  from_conda_forge emscripten emscripten=4.0.9 'nodejs>=22'
  # The binaryen that this package brings is too old for it.
  from_conda_forge binaryen binaryen=121
}

# apt reads a list of its own here, so this needs no root and changes nothing in the system.
make_sources() {
  rm -rf "$toolchain/sources"
  mkdir -p "$toolchain"/sources/apt/{lists/partial,none}
  cd "$toolchain/sources"
  # shellcheck disable=SC2016 # These are apt's own fields.
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Release: bookworm' 'Component: main' | sort -u >apt/sources.list
  if [[ ! -s apt/sources.list ]]; then
    echo "apt knows no mirror of Debian 12 (bookworm). Run apt-get update, or see docs/web.md."
    return 1
  fi
  local apt=(apt-get -q -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Cache=$PWD/apt"
    -o "Dir::Etc::SourceParts=$PWD/apt/none" -o "Dir::State::Lists=$PWD/apt/lists")
  "${apt[@]}" update
  "${apt[@]}" source gmp isl
  rm -r apt
}

# These call clang itself, since emcc would start Python for each of a thousand small files, and
# link in earnest for each of configure's tests. So every function seems to exist.
configure_library() {
  cd "$toolchain"/sources/"$1"-*/
  ./configure --host=none --prefix="$libraries" --disable-shared --disable-dependency-tracking \
    CC="clang --target=wasm64-unknown-emscripten --sysroot=$(em-config CACHE)/sysroot" CFLAGS=-O2 \
    LDFLAGS='-nostdlib --no-wasm-opt -Wl,--no-entry' CC_FOR_BUILD=gcc \
    AR=llvm-ar NM=llvm-nm RANLIB=llvm-ranlib "${@:2}"
}

make_gmp() {
  # Debian leaves out the manual, which is not free.
  local manual
  manual=$(echo "$toolchain"/sources/gmp-*/)doc
  mkdir -p "$manual"
  touch "$manual/Makefile.in"
  configure_library gmp --disable-assembly ac_cv_func_obstack_vprintf=no
  make -j "$(nproc)" install SUBDIRS='mpn mpz mpq mpf printf scanf rand'
  # Its C++ library adds only stream operators, which whowins does not use.
  cp gmpxx.h "$libraries/include"
  sed 's/ -lgmpxx//' gmpxx.pc >"$libraries/lib/pkgconfig/gmpxx.pc"
}

make_isl() {
  configure_library isl --with-int=gmp --with-gmp-prefix="$libraries"
  make gitversion.h
  make -j "$(nproc)" install-{libLTLIBRARIES,nodist_pkgincludeHEADERS,pkgincludeHEADERS,pkgconfigDATA}
}

make_toolchain() {
  if [[ ! -f $toolchain/emscripten.done ]] && ! command -v micromamba >/dev/null; then
    echo "Building the page needs micromamba, to fetch Emscripten and Node.js from conda-forge."
    echo "It is one file, and needs no root: put it on the PATH, and run this again. Its manual"
    echo "says where to get it: https://mamba.readthedocs.io. Nothing else in whowins needs it."
    exit 1
  fi
  mkdir -p "$toolchain"
  exec 8>"$toolchain/lock"
  flock 8
  once emscripten "Fetching Emscripten into $toolchain (2 GB, kept for later runs)"
  once sources "Fetching the sources of GMP and isl"
  once gmp "Compiling GMP for WebAssembly"
  once isl "Compiling isl for WebAssembly"
  exec 8>&-
}
