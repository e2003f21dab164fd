//! Cutting off the flat tail of curves. An attack often does all its damage in its first hundredths.

use std::borrow::Cow;

use super::marks::Mark;
use super::{Axis, Xy};

/// The last removals leave no component at all, which says nothing of the network.
const LAST_TELLING: f64 = 0.9;
/// A curve is flat once it stays within this share of the frame's height.
const FLAT: f32 = 0.01;

/// The marks, of which curves run from x = 0 to 1, up to a little beyond where the last curve becomes flat.
pub(super) fn without_flat_tail<'a>(marks: &'a [Mark], y: &Axis) -> Cow<'a, [Mark]> {
    let scale = y.fit(marks.iter().flat_map(Mark::points).map(|point| point[1]));
    let flat_from = |mark: &Mark| {
        let Mark::Line(points, _) = mark else { return None };
        let mut backwards = points.iter().rev().filter(|point| (0.0..=LAST_TELLING).contains(&point[0]));
        let last = scale.place(backwards.next()?[1]);
        Some(backwards.find(|point| (scale.place(point[1]) - last).abs() > FLAT)?[0])
    };
    let end = marks.iter().filter_map(flat_from).reduce(f64::max).map(|x| (1.25 * x).max(0.02));
    let Some(end) = end.filter(|&end| end < LAST_TELLING) else { return marks.into() };
    let cut = |points: &[Xy]| {
        points.iter().copied().filter(|point| point[0] <= end || point[0].is_infinite()).collect()
    };
    let shortened = |mark: &Mark| match mark {
        Mark::Line(points, paint) => Mark::Line(cut(points), *paint),
        Mark::Area(points, paint) => Mark::Area(cut(points), *paint),
        other => other.clone(),
    };
    marks.iter().map(shortened).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plot::GUIDE;

    #[test]
    fn curves_end_soon_after_the_last_of_them_settles() {
        let last_shown = |knees: &[f64]| {
            let curve = |knee: f64| {
                (0..=100).map(|x| f64::from(x) / 100.0).map(|x| [x, x.min(knee) / knee]).collect()
            };
            let marks = Vec::from_iter(knees.iter().map(|&knee| Mark::Line(curve(knee), GUIDE)));
            without_flat_tail(&marks, &Axis::linear(""))[0].points().last().unwrap()[0]
        };
        assert_eq!([&[0.1][..], &[0.1, 0.4], &[0.1, 1.0]].map(last_shown), [0.11, 0.48, 1.0]);
    }
}
