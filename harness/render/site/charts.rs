//! The site's charts, as SVG that takes its colours from the page.

use askama::Template;

use crate::support::text::{clipped, grouped};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 240.0;
/// The plot within the picture. Labels go to its right.
const LEFT: f64 = 52.0;
const RIGHT: f64 = 385.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 202.0;
const LINE_HEIGHT: f64 = 12.0;

/// One entry in a chart.
pub struct Series<'a> {
    pub name: &'a str,
    /// A CSS colour.
    pub colour: String,
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: f64,
    pub y: f64,
    /// Shown when the pointer rests on it.
    pub title: String,
}

/// Places values between two coordinates, and has round values to label.
struct Scale {
    ticks: Vec<f64>,
    warp: fn(f64) -> f64,
    from: f64,
    to: f64,
}

impl Scale {
    fn linear(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let (least, most) = bounds(values);
        let mut steps =
            (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.find(|step| (most - least) / step <= 5.0).unwrap_or(1.0);
        let range =
            ((least - 0.5).max(0.0) / step).floor() as u32..=((most + 0.5) / step).ceil() as u32;
        Self {
            ticks: range.map(|nth| f64::from(nth) * step).collect(),
            warp: |value| value,
            from,
            to,
        }
    }

    fn logarithmic(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let warp = |value: f64| value.max(1.0).log10();
        let (least, most) = bounds(values.map(warp));
        Self {
            ticks: (least as i32..=most as i32 + 1).map(|power| 10_f64.powi(power)).collect(),
            warp,
            from,
            to,
        }
    }

    fn at(&self, value: f64) -> f64 {
        let [value, first, last] =
            [value, self.ticks[0], self.ticks[self.ticks.len() - 1]].map(self.warp);
        (10.0 * (self.from + (self.to - self.from) * (value - first) / (last - first))).round()
            / 10.0
    }
}

fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, 0.0), |(least, most), value| (least.min(value), most.max(value)))
}

fn points<'a>(series: &'a [Series]) -> impl Iterator<Item = &'a Point> {
    series.iter().flat_map(|series| &series.points)
}

#[derive(Template)]
#[template(path = "site/chart.html", config = "harness/assets/askama.toml")]
pub struct Chart {
    title: &'static str,
    unit: String,
    /// The height and the label of each line across.
    grid: Vec<(f64, String)>,
    axis_labels: Vec<AxisLabel>,
    plots: Vec<Plot>,
    /// Whether each series is a line of steps that runs on to the right edge.
    has_lines: bool,
}

struct AxisLabel {
    x: f64,
    y: f64,
    anchor: &'static str,
    text: String,
}

/// A series, in the picture's coordinates.
struct Plot {
    colour: String,
    label: String,
    label_x: f64,
    label_y: f64,
    dots: Vec<Point>,
}

impl AxisLabel {
    fn tick(x: f64, anchor: &'static str, text: String) -> Self {
        Self { x, y: BOTTOM + 16.0, anchor, text }
    }

    fn title(text: &str) -> Self {
        Self { x: (LEFT + RIGHT) / 2.0, y: HEIGHT - 5.0, anchor: "middle", text: text.into() }
    }
}

/// Characters across, and fuel up. Each series is one point, and there is at least one.
pub fn size_against_speed(series: &[Series], click: &str) -> Chart {
    let across = Scale::linear(points(series).map(|point| point.x), LEFT, RIGHT);
    let up = Scale::logarithmic(points(series).map(|point| point.y), BOTTOM, TOP);
    let tick = |&value: &f64| AxisLabel::tick(across.at(value), "middle", grouped(value));
    Chart {
        title: "Size against speed",
        unit: format!("fuel per {click}; lower left is better"),
        grid: grid(&up),
        axis_labels: across
            .ticks
            .iter()
            .map(tick)
            .chain([AxisLabel::title("characters")])
            .collect(),
        plots: plots(series, &across, &up, |end| across.at(end.x)),
        has_lines: false,
    }
}

/// Commits across, from 0, and characters up. Each series runs on to the last commit.
pub fn history(series: &[Series], first_date: &str, last_date: &str) -> Chart {
    let across = Scale {
        ticks: vec![0.0, bounds(points(series).map(|point| point.x)).1.max(1.0)],
        warp: |value| value,
        from: LEFT,
        to: RIGHT,
    };
    let up = Scale::linear(points(series).map(|point| point.y), BOTTOM, TOP);
    Chart {
        title: "How the scores fell",
        unit: "characters".into(),
        grid: grid(&up),
        axis_labels: vec![
            AxisLabel::tick(LEFT, "start", first_date.into()),
            AxisLabel::tick(RIGHT, "end", last_date.into()),
            AxisLabel::title("commit by commit"),
        ],
        plots: plots(series, &across, &up, |_| RIGHT),
        has_lines: true,
    }
}

fn grid(up: &Scale) -> Vec<(f64, String)> {
    up.ticks.iter().map(|&value| (up.at(value), grouped(value))).collect()
}

/// `end_x` tells where a series with this last point ends, so that its label can follow.
fn plots(
    series: &[Series],
    across: &Scale,
    up: &Scale,
    end_x: impl Fn(&Point) -> f64,
) -> Vec<Plot> {
    let mut ends: Vec<_> =
        series.iter().filter_map(|series| Some((series, series.points.last()?))).collect();
    ends.sort_by(|(_, one), (_, other)| other.y.total_cmp(&one.y));
    let mut plots = Vec::<Plot>::new();
    for (series, end) in ends {
        let label_x = end_x(end) + 9.0;
        // From the top down, each label moves below any that it would cover.
        let near = plots.iter().filter(|other| (other.label_x - label_x).abs() < 70.0);
        let label_y = near.fold(up.at(end.y), |y, other| y.max(other.label_y + LINE_HEIGHT));
        let dot = |point: &Point| Point {
            x: across.at(point.x),
            y: up.at(point.y),
            title: point.title.clone(),
        };
        plots.push(Plot {
            colour: series.colour.clone(),
            label: clipped(series.name, 12),
            label_x,
            label_y,
            dots: series.points.iter().map(dot).collect(),
        });
    }
    plots
}
