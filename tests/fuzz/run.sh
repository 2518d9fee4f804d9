#!/usr/bin/env bash
# Usage: run.sh [TARGET...]
# Runs each fuzz target, or all of them, for $MINUTES under libFuzzer and the sanitizers. It stops at
# the first fault, and libFuzzer names the file that has the input.
set -euo pipefail
cd "$(dirname "$0")/../.."

folder=${BUILD:-build}/fuzz
[ $# -gt 0 ] || set -- snapshots scenes levels tiled calls

# Tracing comparisons makes a run several times slower, and the mutators know the formats anyway.
flags='-O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all'
flags+=' -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link'
flags+=' -fno-sanitize-coverage=trace-cmp,stack-depth'
mkdir -p "$folder"
cmake -S . -B "$folder" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_{C,CXX}_FLAGS="$flags" -DLURK_FUZZ=ON >"$folder/configure.log"
cmake --build "$folder" --parallel "${JOBS:-2}" --target "${@/#/fuzz_}" "${@/#/libfuzzer_}"

# The sanitizers can fail to start under the wide address randomisation of newer kernels.
launcher=(env)
if setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
export UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=quarantine_size_mb=32:handle_abort=1

for target in "$@"; do
  corpus=$folder/corpus/$target
  mkdir -p "$corpus"
  "${launcher[@]}" "$folder/tests/fuzz/fuzz_$target" --seeds "$corpus"
  "${launcher[@]}" "$folder/tests/fuzz/libfuzzer_$target" "$corpus" -max_len=65536 -timeout=20 \
    -rss_limit_mb=1500 -max_total_time=$((60 * ${MINUTES:-10})) -print_final_stats=1 \
    -artifact_prefix="$folder/$target-"
done
