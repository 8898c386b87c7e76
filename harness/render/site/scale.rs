//! An axis of a chart: where a value goes, in percent of the picture, and which values get labels.

pub struct Scale {
    /// Round values, from the least to the greatest. There are at least two.
    pub ticks: Vec<f64>,
    warp: fn(f64) -> f64,
    from: f64,
    to: f64,
}

/// As many as have room on a phone.
const MOST_INTERVALS: f64 = 4.0;

impl Scale {
    pub fn linear(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let (least, most) = bounds(values);
        let mut steps =
            (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.find(|step| (most - least) / step <= MOST_INTERVALS).unwrap_or(1.0);
        let range =
            ((least - 0.5).max(0.0) / step).floor() as u32..=((most + 0.5) / step).ceil() as u32;
        let ticks = range.map(|nth| f64::from(nth) * step).collect();
        Self { ticks, warp: |value| value, from, to }
    }

    pub fn logarithmic(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let warp = |value: f64| value.max(1.0).log10();
        let (least, most) = bounds(values.map(warp));
        let ticks = (least as i32..=most as i32 + 1).map(|power| 10_f64.powi(power)).collect();
        Self { ticks, warp, from, to }
    }

    /// From 0 to `most`, with nothing between them labelled.
    pub fn up_to(most: f64, from: f64, to: f64) -> Self {
        Self { ticks: vec![0.0, most.max(1.0)], warp: |value| value, from, to }
    }

    pub fn at(&self, value: f64) -> f64 {
        let [value, first, last] =
            [value, self.ticks[0], self.ticks[self.ticks.len() - 1]].map(self.warp);
        let place = self.from + (self.to - self.from) * (value - first) / (last - first);
        (10.0 * place).round() / 10.0
    }
}

fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, 0.0), |(least, most), value| (least.min(value), most.max(value)))
}

/// A tick's value, shortened where that loses nothing.
pub fn label(value: f64) -> String {
    for (unit, suffix) in [(1e9, "G"), (1e6, "M"), (1e3, "k")] {
        if value >= unit && value % unit == 0.0 {
            return format!("{}{suffix}", value / unit);
        }
    }
    value.to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn labels_are_short_and_exact() {
        let labels = [0.0, 140.0, 1500.0, 2000.0, 1e5, 1e7].map(super::label);
        assert_eq!(labels, ["0", "140", "1500", "2k", "100k", "10M"]);
    }
}
