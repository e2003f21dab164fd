#!/bin/sh
# Checks, on an x86-64 Linux machine, that the workspace compiles for macOS and Windows, and that the tests of the
# vector code pass on emulated ARM. CI does not run it. The argument `check` or `arm` chooses one half.
#
# It needs Rust's standard libraries for the three targets below, from `rustup target add`. Without them it takes a
# toolchain from conda-forge, with micromamba. The tests need Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and
# qemu-user.
set -eu
cd "$(dirname "$0")/.."

systems="aarch64-apple-darwin x86_64-pc-windows-msvc"
arm=aarch64-unknown-linux-gnu
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target/other-systems}" CARGO_INCREMENTAL=0

for target in $systems $arm; do
    if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
        toolchain=${TOOLCHAIN:-$CARGO_TARGET_DIR/toolchain}
        # shellcheck disable=SC2046,SC2086
        [ -x "$toolchain/bin/cargo" ] || micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
            rust $(printf 'rust-std-%s ' $systems $arm)
        # It can be a few releases behind, and hold as unstable what is stable in ours.
        features=isolate_most_least_significant_one,uint_bit_width
        export PATH="$toolchain/bin:$PATH" RUSTC_WORKSPACE_WRAPPER="$toolchain/with-features"
        printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec "$@" "-Zcrate-attr=feature(%s)" -A stable_features\n' $features \
            >"$RUSTC_WORKSPACE_WRAPPER"
        chmod +x "$RUSTC_WORKSPACE_WRAPPER"
        break
    fi
done
rustc --version

if [ "${1:-check}" = check ]; then
    for target in $systems; do
        PYO3_NO_PYTHON=1 PYO3_BUILD_EXTENSION_MODULE=1 \
            cargo check --workspace --all-targets --ignore-rust-version --target "$target"
    done
fi

if [ "${1:-arm}" = arm ]; then
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    # The least optimisation with which emulation is bearable.
    export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false
    # The vector functions, and each test that sets their users beside a literal form or beside other threads.
    cargo test --package hyperplex --lib --ignore-rust-version --target $arm \
        --config profile.dev.package.hyperplex.opt-level=1 -- simd:: literal definition instruction_sets
fi
