//! `[[round]]` in `course.toml`: a contest on some of the holes, with a deadline.

use anyhow::Result;
use chrono::{TimeDelta, TimeZone, Utc};
use serde::{Deserialize, Serialize};
use toml::value::{Datetime, Offset};
use toml::{Spanned, Value};

use super::document::Document;
use crate::course::check_name;
use crate::support::time::Time;

#[derive(Clone)]
pub struct Round {
    pub title: String,
    pub holes: Vec<String>,
    pub opens: Option<Time>,
    pub closes: Time,
    /// Where `holes` is in the file.
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Upcoming,
    Open,
    Closed,
}

impl Round {
    /// It is open at both `opens` and `closes`.
    pub fn phase(&self, time: Time) -> Phase {
        match self.opens {
            Some(opens) if time < opens => Phase::Upcoming,
            _ if time > self.closes => Phase::Closed,
            _ => Phase::Open,
        }
    }

    /// Its times, in words that follow its title.
    pub fn schedule(&self, now: Time) -> String {
        let closes = self.closes;
        match (self.phase(now), self.opens) {
            (Phase::Upcoming, Some(opens)) => format!("opens at {opens}, and closes at {closes}"),
            (Phase::Closed, _) => format!("closed at {closes}"),
            _ => format!("is open until {closes}"),
        }
    }
}

/// A round that has only moved in the file is the same.
impl PartialEq for Round {
    fn eq(&self, other: &Self) -> bool {
        (&self.title, &self.holes, self.opens, self.closes)
            == (&other.title, &other.holes, other.opens, other.closes)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a `[[round]]` table")]
pub struct RoundTable {
    title: Spanned<String>,
    holes: Spanned<Vec<String>>,
    opens: Option<Spanned<Value>>,
    closes: Spanned<Value>,
}

pub fn read(document: &Document, tables: Vec<RoundTable>) -> Result<Vec<Round>> {
    let mut rounds = Vec::<Round>::new();
    for RoundTable { title, holes, opens, closes } in tables {
        let round = Round {
            title: title.get_ref().trim().into(),
            holes: holes.get_ref().clone(),
            opens: opens.map(|opens| time(document, "opens", &opens)).transpose()?,
            closes: time(document, "closes", &closes)?,
            line: document.line(holes.span().start),
        };
        let (span, fault) = if round.title.is_empty() {
            (title.span(), "a round needs a `title`".into())
        } else if rounds.iter().any(|earlier| earlier.title == round.title) {
            (title.span(), format!("there is already a round titled `{}`", round.title))
        } else if let Err(fault) = check_holes(&round.holes) {
            (holes.span(), fault)
        } else if let Some(opens) = round.opens.filter(|&opens| opens > round.closes) {
            (closes.span(), format!("the round closes before it opens, at {opens}"))
        } else {
            rounds.push(round);
            continue;
        };
        return Err(document.error(span.start, &fault));
    }
    Ok(rounds)
}

fn check_holes(names: &[String]) -> Result<(), String> {
    for (index, name) in names.iter().enumerate() {
        check_name(name)?;
        if names[..index].contains(name) {
            return Err(format!("`holes` names `{name}` twice"));
        }
    }
    if names.is_empty() { Err("`holes` must name at least one hole".into()) } else { Ok(()) }
}

fn time(document: &Document, key: &str, value: &Spanned<Value>) -> Result<Time> {
    value.get_ref().as_datetime().and_then(in_utc).ok_or_else(|| {
        let message = format!(
            "`{key}` must be a date and a time with its offset from UTC, without quotes, \
             such as 2027-01-31T23:59:59Z or 2027-01-31T18:00:00+01:00"
        );
        document.error(value.span().start, &message)
    })
}

fn in_utc(typed: &Datetime) -> Option<Time> {
    let (date, time) = (typed.date?, typed.time?);
    let offset = match typed.offset? {
        Offset::Z => 0,
        Offset::Custom { minutes } => minutes,
    };
    let [month, day, hour, minute] = [date.month, date.day, time.hour, time.minute].map(u32::from);
    let local = Utc.with_ymd_and_hms(date.year.into(), month, day, hour, minute, 0).single()?;
    let seconds = TimeDelta::seconds(time.second.unwrap_or(0).into());
    Some(local + seconds - TimeDelta::minutes(offset.into()))
}
