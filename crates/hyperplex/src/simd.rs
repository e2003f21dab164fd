//! Vector logarithms, exponentials and random numbers on 16 lanes, for whichever instruction set the processor has.
//!
//! Callers enter through `fearless_simd::dispatch!(level(), …)` and keep everything below it `#[inline(always)]`.
//!
//! Every instruction set gives the same bits. Vectors have a fixed width, for which `reduce_sum` has a fixed order;
//! `clippy.toml` bars the operations that round by the processor; and callers give no NaN to `min` and `max`, and
//! nothing out of range to `to_int`.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u32x16};

use crate::Seed;

/// The lanes in a vector.
pub(crate) const LANES: usize = 16;

/// The instruction sets that this processor has, by name, fastest first.
fn paths() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let paths = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("sse2", best.as_sse2().map(Level::Sse2)),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let paths = [(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, Some(best))];
    paths.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

static PATH: LazyLock<(&str, Level)> = LazyLock::new(|| {
    let (paths, wanted) = (paths(), std::env::var("HYPERPLEX_SIMD").unwrap_or_default());
    *paths.iter().find(|(name, _)| *name == wanted).unwrap_or(&paths[0])
});

/// The instruction set that the vector code uses: `avx512`, `avx2`, `sse4.2`, `sse2`, `neon` or `portable`.
///
/// It is the one that the environment variable `HYPERPLEX_SIMD` names, if the processor has it, and otherwise the
/// fastest. No result depends on it.
pub fn instruction_set() -> &'static str {
    PATH.0
}

pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = LEVEL_OF_THREAD.get() {
        return level;
    }
    PATH.1
}

#[cfg(test)]
thread_local! {
    static LEVEL_OF_THREAD: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Asserts that some work gives one result on every instruction set at hand, and on one to three threads.
#[cfg(test)]
pub(crate) fn assert_same_on_every_path<T: PartialEq + Send>(work: impl Fn() -> T + Sync) {
    let run = |level: Level, threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.start_handler(move |_| LEVEL_OF_THREAD.set(Some(level))).build().unwrap().install(&work)
    };
    let expected = run(paths()[0].1, 1);
    for ((name, level), threads) in paths().into_iter().zip([3, 2, 1].into_iter().cycle()) {
        assert!(run(level, threads) == expected, "the result differs with {name} on {threads} threads");
    }
}

/// The polynomial with the given coefficients, highest power first. From the cubic up, even and odd powers make two
/// chains, because the callers wait on latency rather than throughput.
#[inline(always)]
pub(crate) fn polynomial<S: Simd, const N: usize>(x: f32x16<S>, coefficients: [f32; N]) -> f32x16<S> {
    let mut sum = f32x16::splat(x.simd, coefficients[0]);
    if N == 3 {
        return sum.mul_add_precise(x, coefficients[1]).mul_add_precise(x, coefficients[2]);
    }
    let square = x * x;
    if N.is_multiple_of(2) {
        sum = sum.mul_add_precise(x, coefficients[1]);
    }
    for pair in coefficients[2 - N % 2..].as_chunks::<2>().0 {
        sum = sum.mul_add_precise(square, x.mul_add_precise(pair[0], pair[1]));
    }
    sum
}

/// log₂ of positive normal numbers, within 5·10⁻⁶ beyond rounding, and to a relative 10⁻⁵ near 1.
#[inline(always)]
pub(crate) fn log2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    const SQRT_HALF_BITS: i32 = 0x3f35_04f3;
    let bits: i32x16<S> = x.bitcast();
    let exponent = (bits - SQRT_HALF_BITS) >> 23;
    let excess = (bits - (exponent << 23)).bitcast::<f32x16<S>>() - 1.0;
    polynomial(excess, LOG2_RATIO).mul_add_precise(excess, exponent.to_float::<f32x16<S>>())
}

/// 2 to the power of `x`, to a relative 4·10⁻⁶. `x` is clamped to ±120.
#[inline(always)]
pub(crate) fn exp2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    power_of_two(x.max(-120.0).min(120.0), EXP2_FRACTION)
}

#[inline(always)]
fn power_of_two<S: Simd, const N: usize>(x: f32x16<S>, of_fraction: [f32; N]) -> f32x16<S> {
    // Adding 1.5·2²³ rounds to a whole number and leaves that number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let shifted = x + ROUNDER;
    let fraction = x - (shifted - ROUNDER);
    let power = polynomial(fraction, of_fraction);
    (power.bitcast::<i32x16<S>>() + (shifted.bitcast::<i32x16<S>>() << 23)).bitcast()
}

/// log₂(1 + 2ˣ), to a relative 2·10⁻⁴.
#[inline(always)]
pub(crate) fn softplus2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let excess = exp2(-x.abs());
    polynomial(excess, SOFTPLUS_RATIO).mul_add_precise(excess, x.max(0.0))
}

/// [`log2`] within 10⁻³, in half the operations. It is continuous, so that small steps compare well.
#[inline(always)]
pub(crate) fn rough_log2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    // Read as a number, the bits are the logarithm but for a ripple that depends on the mantissa.
    let bits: i32x16<S> = x.bitcast();
    let mantissa: f32x16<S> = ((bits & 0x007f_ffff) | 0x3f80_0000).bitcast();
    let [cubic, square, linear, constant] = LOG2_RIPPLE;
    let straight = bits.to_float::<f32x16<S>>().mul_add_precise(1.0 / 8_388_608.0, constant - 127.0);
    polynomial(mantissa, [cubic, square, linear]).mul_add_precise(mantissa, straight)
}

/// [`exp2`] to a relative 2·10⁻³, for `x` up to 120.
#[inline(always)]
pub(crate) fn rough_exp2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    power_of_two(x.max(-120.0), ROUGH_EXP2_FRACTION)
}

/// [`softplus2`] to a relative 5·10⁻³.
#[inline(always)]
pub(crate) fn rough_softplus2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let excess = rough_exp2(-x.abs());
    polynomial(excess, ROUGH_SOFTPLUS_RATIO).mul_add_precise(excess, x.max(0.0))
}

/// 0 to 15.
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> i32x16<S> {
    i32x16::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// The first lane that holds the lowest value.
#[inline(always)]
pub(crate) fn lowest_lane<S: Simd>(x: f32x16<S>) -> usize {
    x.simd_eq(x.reduce_min()).to_bitmask().trailing_zeros() as usize % LANES
}

/// A function that [`map`] can apply.
pub(crate) trait Lanewise: Copy {
    fn apply<S: Simd>(self, x: f32x16<S>) -> f32x16<S>;
}

/// 2 to the power of this multiple of a number.
#[derive(Clone, Copy)]
pub(crate) struct Exp2(pub f32);

/// This multiple of a number's log₂.
#[derive(Clone, Copy)]
pub(crate) struct Log2(pub f32);

impl Lanewise for Exp2 {
    #[inline(always)]
    fn apply<S: Simd>(self, x: f32x16<S>) -> f32x16<S> {
        exp2(x * self.0)
    }
}

impl Lanewise for Log2 {
    #[inline(always)]
    fn apply<S: Simd>(self, x: f32x16<S>) -> f32x16<S> {
        log2(x) * self.0
    }
}

/// A function of each of the values.
pub(crate) fn map(values: &[f32], function: impl Lanewise) -> Vec<f32> {
    let mut results = Vec::with_capacity(values.len() + LANES);
    results.extend_from_slice(values);
    results.resize(values.len().next_multiple_of(LANES), 1.0);
    dispatch!(level(), simd => {
        for chunk in results.as_chunks_mut::<LANES>().0 {
            function.apply(f32x16::from_slice(simd, chunk)).store_slice(chunk);
        }
    });
    results.truncate(values.len());
    results
}

/// Uniform numbers in (0, 1), 16 at a time: a counter put through Wellons's `lowbias32` hash. A stream repeats after
/// 2²⁸ draws, so take one for each small work item.
pub(crate) struct Uniforms<S: Simd> {
    counter: u32x16<S>,
    key: u32,
}

impl<S: Simd> Uniforms<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, seed: Seed) -> Self {
        Self { counter: lane_numbers(simd).cast_unsigned() + seed.0 as u32, key: (seed.0 >> 32) as u32 }
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self) -> f32x16<S> {
        self.counter += LANES as u32;
        let bits = (self.counter ^ (self.counter >> 16)) * 0x7feb_352d;
        let bits = (bits ^ (bits >> 15) ^ self.key) * 0x846c_a68b;
        let odd = ((bits ^ (bits >> 16)) >> 8) | 1;
        odd.cast_signed().to_float::<f32x16<S>>() * (1.0 / 16_777_216.0)
    }
}

/// log₂(1 + t)/t for t in [0, 1], by Chebyshev interpolation.
const SOFTPLUS_RATIO: [f32; 5] = [0.05866494, -0.22510302, 0.44059902, -0.7167147, 1.442604];

/// log₂(1 + t)/t for 1 + t in [√½, √2], by Chebyshev interpolation.
const LOG2_RATIO: [f32; 6] = [-0.20228927, 0.3168982, -0.36692578, 0.47992557, -0.72119576, 1.4427004];

/// 2ᵗ for t in [−½, ½], by Chebyshev interpolation.
const EXP2_FRACTION: [f32; 5] = [0.009666368, 0.055921976, 0.2402235, 0.693121, 1.0];

/// log₂ m − (m − 1) for m in [1, 2], with the least greatest error that is exact at both ends.
const LOG2_RIPPLE: [f32; 4] = [0.15922121, -1.0597506, 2.0647034, -1.164174];

/// The quadratics with the least greatest relative error.
const ROUGH_SOFTPLUS_RATIO: [f32; 3] = [0.2039616, -0.6396275, 1.4384627];
const ROUGH_EXP2_FRACTION: [f32; 3] = [0.23842895, 0.703448, 1.0004431];

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn log2_matches_the_scalar_one(power in -100.0f32..100.0) {
            let x = libm::exp2f(power);
            for (_, level) in paths() {
                let found = dispatch!(level, simd => log2(f32x16::splat(simd, x))[0]);
                prop_assert!((f64::from(found) - f64::from(x).log2()).abs() < 5e-6 + 1e-7 * f64::from(power.abs()));
            }
        }

        #[test]
        fn softplus2_matches_the_scalar_one(x in -40.0f32..40.0) {
            for (_, level) in paths() {
                let found = dispatch!(level, simd => softplus2(f32x16::splat(simd, x))[0]);
                let expected = libm::exp2(x.into()).ln_1p() * std::f64::consts::LOG2_E;
                prop_assert!((f64::from(found) / expected - 1.0).abs() < 2e-4);
            }
        }

        #[test]
        fn the_rough_forms_keep_their_bounds(x in -100.0f32..100.0) {
            for (_, level) in paths() {
                let errors = dispatch!(level, simd => {
                    let x = f32x16::splat(simd, x);
                    let relative = [rough_exp2(x) / exp2(x), rough_softplus2(x) / softplus2(x)];
                    [rough_log2(exp2(x))[0] - x[0], relative[0][0] - 1.0, relative[1][0] - 1.0]
                });
                prop_assert!(errors.iter().zip([1e-3, 2e-3, 5e-3]).all(|(error, bound)| error.abs() < bound));
            }
        }

        #[test]
        fn exp2_matches_the_scalar_one(x in -120.0f32..120.0) {
            for (_, level) in paths() {
                let found = dispatch!(level, simd => exp2(f32x16::splat(simd, x))[0]);
                prop_assert!((f64::from(found) / libm::exp2(x.into()) - 1.0).abs() < 4e-6);
            }
        }
    }
}
