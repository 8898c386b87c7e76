//! What was played in a hole, and what that covers.

use super::Detail;
use crate::judge::options::{Portion, Shard};
use crate::judge::results::{HoleReport, SuiteSummary};
use crate::support::text::{counted, grouped};

/// `None` where no game was played, or nothing is to be said.
pub fn describe(part: &HoleReport, detail: Detail) -> Option<String> {
    let suite = part.suite.as_ref().filter(|_| part.has_played())?;
    let noun = part.hole.spec.kind.facts().case_noun;
    match detail {
        Detail::None => None,
        Detail::OneLine => Some(one_line(suite, noun)),
        Detail::Verbose => Some(paragraph(suite, noun)),
    }
}

fn one_line(suite: &SuiteSummary, noun: &str) -> String {
    let mut parts = vec![counted(suite.total(), noun)];
    if suite.options.portion == Portion::Essential {
        parts[0] += " in a browser";
    }
    let headlines = suite.generated.items.iter().filter(|item| item.is_headline);
    parts.extend(headlines.map(|item| item.text.clone()));
    let Shard { first, count } = suite.options.shard;
    if count > 1 {
        parts.push(format!("shard {} of {count} plays its share of these", first + 1));
    }
    parts.join("; ")
}

fn paragraph(suite: &SuiteSummary, noun: &str) -> String {
    let SuiteSummary { scripts, generated, options, .. } = suite;
    let mut text = format!("Read {}", counted(suite.scripted(), &format!("scripted {noun}")));
    if !scripts.is_empty() {
        let file = |(path, count): &(String, usize)| {
            format!("{count} in {}", path.rsplit('/').next().unwrap_or(path))
        };
        text += &format!(" ({})", scripts.iter().map(file).collect::<Vec<_>>().join(", "));
    }
    if options.random > 0 {
        text += &format!(", and added {} from seed {}", grouped(options.random), options.seed);
    }
    if generated.count > 0 {
        let items: Vec<_> = generated.items.iter().map(|item| item.text.as_str()).collect();
        text +=
            &format!(". Generated {}, which cover {}", grouped(generated.count), items.join("; "));
    }
    if options.portion == Portion::Essential {
        text += ". This is the part of the suite that is played in a browser";
    }
    let Shard { first, count } = options.shard;
    if count > 1 {
        text += &format!(
            ". This is shard {} of {count}, which plays its share of all these",
            first + 1
        );
    }
    text + "."
}
