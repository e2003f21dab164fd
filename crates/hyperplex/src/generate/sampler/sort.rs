//! A parallel radix sort. Each unit of work groups its own items into buckets while they are in its cache; each bucket
//! is then gathered and sorted by itself.

use rayon::prelude::*;

const DIGIT_BITS: u32 = 11;

/// Some items, grouped by bucket.
pub(super) struct Part<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T: Copy + Default> Part<T> {
    #[inline]
    pub fn new(items: &[T], buckets: usize, bucket_of: impl Fn(&T) -> usize) -> Self {
        let mut part = Self { items: vec![T::default(); items.len()], ends: vec![0; buckets] };
        distribute(items, &mut part.items, &mut part.ends, bucket_of);
        part
    }

    fn bucket(&self, bucket: usize) -> &[T] {
        &self.items[bucket.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[bucket]]
    }
}

/// A stable counting sort. `ends` starts as zeros, and is left with the end of each class.
#[inline(always)]
fn distribute<T: Copy>(from: &[T], to: &mut [T], ends: &mut [usize], class_of: impl Fn(&T) -> usize) {
    for item in from {
        ends[class_of(item)] += 1;
    }
    let mut total = 0;
    for end in ends.iter_mut() {
        (*end, total) = (total, total + *end);
    }
    for item in from {
        let place = &mut ends[class_of(item)];
        to[*place] = *item;
        *place += 1;
    }
}

/// The items of all parts in order of their buckets, each bucket in order of the low `bits` of the keys and then as
/// `finish` leaves it.
pub(super) fn merge<T: Copy + Default + Send + Sync>(
    parts: &[Part<T>],
    bits: u32,
    key: impl Fn(&T) -> u64 + Sync,
    finish: impl Fn(&mut [T]) + Sync,
) -> Vec<T> {
    let buckets = parts.first().map_or(0, |part| part.ends.len());
    let mut sorted = vec![T::default(); parts.iter().map(|part| part.items.len()).sum()];
    let mut rest = sorted.as_mut_slice();
    let sizes = (0..buckets).map(|bucket| parts.iter().map(|part| part.bucket(bucket).len()).sum::<usize>());
    let runs: Vec<&mut [T]> = sizes.filter_map(|size| rest.split_off_mut(..size)).collect();
    let passes = bits.div_ceil(DIGIT_BITS).max(1);
    let digit_bits = bits.div_ceil(passes);
    runs.into_par_iter().enumerate().with_min_len(4).for_each_init(Vec::new, |gathered, (bucket, run)| {
        gathered.clear();
        parts.iter().for_each(|part| gathered.extend_from_slice(part.bucket(bucket)));
        if gathered.len() < 128 {
            gathered.sort_by_key(|item| key(item) & ((1 << bits) - 1));
            run.copy_from_slice(gathered);
        } else {
            let (mut from, mut to) = (gathered.as_mut_slice(), &mut *run);
            for pass in 0..passes {
                let (shift, mask) = (pass * digit_bits, (1 << digit_bits.min(bits - pass * digit_bits)) - 1);
                let digit = |item: &T| (key(item) >> shift) as usize & mask & ((1 << DIGIT_BITS) - 1);
                distribute(from, to, &mut [0; 1 << DIGIT_BITS], digit);
                (from, to) = (to, from);
            }
            if passes.is_multiple_of(2) {
                run.copy_from_slice(gathered);
            }
        }
        finish(run);
    });
    sorted
}
