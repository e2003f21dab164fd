#!/bin/sh
# Checks, on an x86-64 Linux machine, that commands write the same bytes on each of its instruction sets and on
# emulated ARM. CI does not run it.
#
# It needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user, and Rust's standard library for ARM:
# `rustup target add aarch64-unknown-linux-gnu`, or conda-forge's rust and rust-std-aarch64-unknown-linux-gnu.
# NATIVE and ARM can name builds of the command to use instead of new ones.
set -eu
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
[ -n "${NATIVE:-}" ] || cargo build --bin hyperplex
[ -n "${ARM:-}" ] || cargo build --bin hyperplex --target $target
native=$(realpath "${NATIVE:-target/debug/hyperplex}")
arm=$(realpath "${ARM:-target/$target/debug/hyperplex}")
example=$PWD/examples/clans.edges
results=$(mktemp -d)
trap 'rm -r "$results"' EXIT

# Its arguments are the name of a folder, and the words that start the command.
run_commands() (
    mkdir "$results/$1"
    cd "$results/$1"
    shift
    "$@" --version | tail -n 1
    "$@" -q generate gmm --nodes 5000 --nu 0.5 --g 0.5 -o gmm
    "$@" -q generate mgmm --nodes 1000 --beta 0.8 -o mgmm
    "$@" -q embed "$example" -o anneal
    "$@" -q embed "$example" --method mercator -o mercator
    "$@" -q embed gmm/multiplex.edges --joint -o joint
    "$@" -q predict "$example" --json >predict.json
    "$@" -q analyze "$example" -o analyze >analyze.txt
)

run_commands fastest "$native"
for path in avx2 sse4.2 sse2; do
    run_commands $path env HYPERPLEX_SIMD=$path "$native"
    diff -rq "$results/fastest" "$results/$path"
done
run_commands neon qemu-aarch64 -L /usr/aarch64-linux-gnu "$arm"
diff -rq "$results/fastest" "$results/neon"
echo "All results are the same."
