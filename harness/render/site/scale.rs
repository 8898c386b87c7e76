//! An axis of a chart: where a value goes, in percent of the picture, and which values get labels.

use crate::support::text::grouped;

pub struct Scale {
    /// Round values, from the least to the greatest. There are at least two.
    ticks: Vec<f64>,
    warp: fn(f64) -> f64,
    from: f64,
    to: f64,
    /// Where all values above the last tick go, if there are any.
    beyond: Option<f64>,
}

/// As many as have room on a phone.
const MOST_INTERVALS: f64 = 3.0;

/// How much of an axis is for what is beyond its last tick.
const SHARE_BEYOND: f64 = 0.2;

impl Scale {
    /// Any of `values` above `limit` is set apart at the end, so that it cannot flatten the others.
    pub fn linear(values: &[f64], limit: f64, from: f64, to: f64) -> Self {
        let (least, most) = bounds(values.iter().copied().filter(|&value| value <= limit));
        let mut steps =
            (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.find(|step| (most - least) / step <= MOST_INTERVALS).unwrap_or(1.0);
        let (first, last) = (((least - 0.5).max(0.0) / step).floor(), ((most + 0.5) / step).ceil());
        let ticks = (first as u32..=last as u32).map(|nth| f64::from(nth) * step).collect();
        let beyond = values.iter().any(|&value| value > last * step).then_some(to);
        let to = if beyond.is_some() { to - SHARE_BEYOND * (to - from) } else { to };
        Self { ticks, warp: |value| value, from, to, beyond }
    }

    pub fn logarithmic(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let warp = |value: f64| value.max(1.0).log10();
        let (least, most) = bounds(values.map(warp));
        let ticks = (least as i32..=most as i32 + 1).map(|power| 10_f64.powi(power)).collect();
        Self { ticks, warp, from, to, beyond: None }
    }

    /// From 0 to `most`, with nothing between them labelled.
    pub fn up_to(most: f64, from: f64, to: f64) -> Self {
        Self { ticks: vec![0.0, most.max(1.0)], warp: |value| value, from, to, beyond: None }
    }

    pub fn at(&self, value: f64) -> f64 {
        let [value, first, last] =
            [value, self.ticks[0], self.ticks[self.ticks.len() - 1]].map(self.warp);
        let place = self.from + (self.to - self.from) * (value - first) / (last - first);
        self.beyond.filter(|_| value > last).unwrap_or((10.0 * place).round() / 10.0)
    }

    /// Each with its place.
    pub fn labels(&self) -> Vec<(f64, String)> {
        let ticks = self.ticks.iter().map(|&value| (self.at(value), grouped(value)));
        ticks.chain(self.beyond.map(|place| (place, "more".into()))).collect()
    }
}

fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, 0.0), |(least, most), value| (least.min(value), most.max(value)))
}

#[cfg(test)]
mod tests {
    use super::Scale;

    #[test]
    fn a_value_above_the_limit_is_set_apart() {
        let scale = Scale::linear(&[950.0, 1050.0, 9000.0], 2000.0, 0.0, 100.0);
        let labels: Vec<_> = scale.labels().into_iter().map(|(_, label)| label).collect();
        assert_eq!(labels, ["900", "950", "1,000", "1,050", "1,100", "more"]);
        assert_eq!([950.0, 1050.0, 9000.0].map(|value| scale.at(value)), [20.0, 60.0, 100.0]);
    }
}
