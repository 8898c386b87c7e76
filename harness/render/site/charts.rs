//! The site's charts. Their places are in percent and their text is not scaled, so that they can be
//! read at any width. Names go in a legend, where there is always room.

use std::collections::BTreeSet;

use askama::Template;

use super::row::Row;
use super::scale::{self, Scale};
use crate::course::Hole;
use crate::credit::timeline::Step;
use crate::support::text::{counted, grouped};

/// The plot within the picture.
const LEFT: f64 = 17.0;
const RIGHT: f64 = 92.0;
const TOP: f64 = 6.0;
const BOTTOM: f64 = 80.0;

#[derive(Template)]
#[template(path = "site/chart.html", config = "harness/assets/askama.toml")]
pub struct Chart {
    title: &'static str,
    /// What the axes show.
    up: String,
    across: String,
    /// The height and the label of each line across.
    grid: Vec<(f64, String)>,
    ticks: Vec<Tick>,
    /// The best first.
    plots: Vec<Plot>,
}

struct Tick {
    x: f64,
    anchor: &'static str,
    text: String,
}

/// One entry in a chart.
struct Plot {
    name: String,
    class: String,
    /// Only the entries that have a colour are named.
    is_in_legend: bool,
    /// The corners of its line.
    line: Vec<(f64, f64)>,
    dots: Vec<Dot>,
}

struct Dot {
    x: f64,
    y: f64,
    /// Shown when the pointer rests on it.
    title: String,
    /// Written on it.
    rank: Option<usize>,
    fails: bool,
}

impl Plot {
    fn of(row: &Row, line: Vec<(f64, f64)>, dots: Vec<Dot>) -> Self {
        let (name, class) = (row.entry.name.clone(), row.colour_class());
        Self { name, class, is_in_legend: row.colour.is_some(), line, dots }
    }
}

fn grid(up: &Scale) -> Vec<(f64, String)> {
    up.ticks.iter().map(|&value| (up.at(value), scale::label(value))).collect()
}

/// Size across and fuel up, for the rows that have a module.
pub fn size_against_speed(hole: &Hole, rows: &[&Row]) -> Option<Chart> {
    let measured: Vec<_> =
        rows.iter().filter_map(|row| Some((row, row.fuel_per_click()?))).collect();
    if measured.is_empty() {
        return None;
    }
    let across = Scale::linear(measured.iter().map(|(row, _)| row.size() as f64), LEFT, RIGHT);
    let up = Scale::logarithmic(measured.iter().map(|&(_, fuel)| fuel as f64), BOTTOM, TOP);
    let mut plots = Vec::new();
    for (row, fuel) in measured {
        let size = counted(row.size(), hole.rank_by.unit());
        let dot = Dot {
            x: across.at(row.size() as f64),
            y: up.at(fuel as f64),
            title: format!("{}: {size}, {} fuel", row.entry.name, grouped(fuel)),
            rank: row.rank,
            fails: false,
        };
        plots.push(Plot::of(row, Vec::new(), vec![dot]));
    }
    let tick =
        |&value: &f64| Tick { x: across.at(value), anchor: "middle", text: scale::label(value) };
    Some(Chart {
        title: "Size against speed",
        up: format!("Rust's fuel per {}; lower left is better", hole.spec.kind.facts().click_noun),
        across: format!("{}s", hole.rank_by.unit()),
        grid: grid(&up),
        ticks: across.ticks.iter().map(tick).collect(),
        plots,
    })
}

/// Landings across and size up. Each line runs on to the last landing, and passes by any step that fails.
pub fn history(hole: &Hole, rows: &[&Row]) -> Option<Chart> {
    let steps = || rows.iter().flat_map(|row| &row.report.timeline.steps);
    let (first, last) =
        (steps().min_by_key(|step| step.landing)?, steps().max_by_key(|step| step.landing)?);
    let landings: BTreeSet<_> = steps().map(|step| step.landing).collect();
    let size = |step: &Step| hole.rank_by.size(step.score);
    let across = Scale::up_to(landings.len() as f64 - 1.0, LEFT, RIGHT);
    let up = Scale::linear(steps().map(|step| size(step) as f64), BOTTOM, TOP);
    let dot = |step: &Step| Dot {
        x: across.at(landings.range(..step.landing).count() as f64),
        y: up.at(size(step) as f64),
        title: format!("{}, {}, {}: {}", size(step), step.date, step.credit(), step.subject),
        rank: None,
        fails: step.fails(),
    };
    let plot = |row: &&Row| {
        let dots: Vec<_> = row.report.timeline.steps.iter().map(dot).collect();
        let mut line = Vec::<(f64, f64)>::new();
        for dot in dots.iter().filter(|dot| !dot.fails) {
            line.extend(line.last().map(|&(_, y)| (dot.x, y)));
            line.push((dot.x, dot.y));
        }
        line.extend(line.last().map(|&(_, y)| (RIGHT, y)));
        Plot::of(row, line, dots)
    };
    Some(Chart {
        title: "How the scores fell",
        up: format!("{}s", hole.rank_by.unit()),
        across: "landing by landing".into(),
        grid: grid(&up),
        ticks: vec![
            Tick { x: LEFT, anchor: "start", text: first.date.clone() },
            Tick { x: RIGHT, anchor: "end", text: last.date.clone() },
        ],
        plots: rows.iter().map(plot).collect(),
    })
}
