//! Sorting by one counting pass, which leaves buckets small enough for the cache.

use rayon::prelude::*;

/// The items of all parts, in order of their buckets and then of their keys. Each part is freed once it is read.
pub(super) fn bucket_sort<T: Copy + Default + Send, K: Ord>(
    parts: Vec<Vec<T>>,
    buckets: usize,
    bucket_of: impl Fn(&T) -> usize,
    key: impl Fn(&T) -> K + Sync,
) -> Vec<T> {
    let mut sizes = vec![0; buckets];
    parts.iter().flatten().for_each(|item| sizes[bucket_of(item)] += 1);
    let mut total = 0;
    let mut next: Vec<usize> = sizes
        .iter()
        .map(|size| {
            total += size;
            total - size
        })
        .collect();
    let mut sorted = vec![T::default(); total];
    for part in parts {
        for item in part {
            let place = &mut next[bucket_of(&item)];
            sorted[*place] = item;
            *place += 1;
        }
    }
    let mut rest = sorted.as_mut_slice();
    let runs: Vec<&mut [T]> = sizes.iter().filter_map(|&size| rest.split_off_mut(..size)).collect();
    runs.into_par_iter().with_min_len(16).for_each(|run| run.sort_unstable_by_key(&key));
    sorted
}
