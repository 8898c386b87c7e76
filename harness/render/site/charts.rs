//! The site's charts, as SVG that takes its colours from the page.

use crate::support::text::{clipped, grouped, markup};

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

/// Characters across, and fuel up. Each series is one point, and there is at least one.
pub fn size_against_speed(series: &[Series], click: &str) -> String {
    let across = Scale::linear(points(series).map(|point| point.x), LEFT, RIGHT);
    let up = Scale::logarithmic(points(series).map(|point| point.y), BOTTOM, TOP);
    let tick = |&value: &f64| {
        format!(
            r#"<text x="{}" y="{}" text-anchor="middle">{}</text>"#,
            across.at(value),
            BOTTOM + 16.0,
            grouped(value)
        )
    };
    let caption = ("Size against speed", &*format!("fuel per {click}; lower left is better"));
    figure(
        caption,
        series,
        &across,
        &up,
        &(across.ticks.iter().map(tick).collect::<String>() + &axis_title("characters")),
        false,
    )
}

/// Commits across, from 0, and characters up. Each series runs on to the last commit.
pub fn history(series: &[Series], first_date: &str, last_date: &str) -> String {
    let across = Scale {
        ticks: vec![0.0, bounds(points(series).map(|point| point.x)).1.max(1.0)],
        warp: |value| value,
        from: LEFT,
        to: RIGHT,
    };
    let up = Scale::linear(points(series).map(|point| point.y), BOTTOM, TOP);
    let date = |x, anchor, date| {
        format!(
            r#"<text x="{x}" y="{}" text-anchor="{anchor}">{}</text>"#,
            BOTTOM + 16.0,
            markup(date)
        )
    };
    let labels = date(LEFT, "start", first_date)
        + &date(RIGHT, "end", last_date)
        + &axis_title("commit by commit");
    figure(("How the scores fell", "characters"), series, &across, &up, &labels, true)
}

fn axis_title(title: &str) -> String {
    format!(
        r#"<text x="{}" y="{}" text-anchor="middle">{title}</text>"#,
        (LEFT + RIGHT) / 2.0,
        HEIGHT - 5.0
    )
}

fn figure(
    (title, unit): (&str, &str),
    series: &[Series],
    across: &Scale,
    up: &Scale,
    labels: &str,
    is_line: bool,
) -> String {
    let grid_line = |&value: &f64| {
        let y = up.at(value);
        format!(
            r#"<line x1="{LEFT}" x2="{RIGHT}" y1="{y}" y2="{y}"/><text x="{}" y="{y}" dy="4" text-anchor="end">{}</text>"#,
            LEFT - 6.0,
            grouped(value)
        )
    };
    let mut svg = format!(
        r#"<g class="axes">{}{labels}</g>"#,
        up.ticks.iter().map(grid_line).collect::<String>()
    );

    let mut ends: Vec<_> =
        series.iter().filter_map(|series| Some((series, series.points.last()?))).collect();
    ends.sort_by(|(_, one), (_, other)| other.y.total_cmp(&one.y));
    let radius = if is_line { 2.5 } else { 5.0 };
    let mut placed = Vec::<(f64, f64)>::new();
    for (series, end) in ends {
        let x = if is_line { RIGHT } else { across.at(end.x) } + 9.0;
        // From the top down, each label moves below any that it would cover.
        let near = placed.iter().filter(|(other, _)| (other - x).abs() < 70.0);
        let y = near.fold(up.at(end.y), |y, (_, other)| y.max(other + LINE_HEIGHT));
        placed.push((x, y));

        svg += &format!(
            r#"<g style="color:{}"><text x="{x:.1}" y="{y:.1}" dy="4">{}</text>"#,
            series.colour,
            markup(&clipped(series.name, 12))
        );
        if is_line {
            let steps: String = series.points[1..]
                .iter()
                .map(|point| format!("H{}V{}", across.at(point.x), up.at(point.y)))
                .collect();
            svg += &format!(
                r#"<path d="M{} {}{steps}H{RIGHT}"/>"#,
                across.at(series.points[0].x),
                up.at(series.points[0].y)
            );
        }
        for Point { x, y, title } in &series.points {
            svg += &format!(
                r#"<circle cx="{}" cy="{}" r="{radius}"><title>{}</title></circle>"#,
                across.at(*x),
                up.at(*y),
                markup(title)
            );
        }
        svg += "</g>";
    }
    format!(
        r#"<figure><figcaption>{title} <span class="faint">{unit}</span></figcaption><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{title}">{svg}</svg></figure>"#
    )
}
