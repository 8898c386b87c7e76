//! How the standings and the site grow with a course's history, once every verdict is cached.

use std::fmt::Write;
use std::fs::{self, File};
use std::process::Command;

use caddie::Random;

use crate::common::Bench;
use crate::timing::{medians, processor_time, timed};

/// Any two of its four cells are in a line, so a verdict takes no time.
const HOLE: &str = "title = 'Pairs'\nkind = 'winner'\nrows = 2\ncolumns = 2\nconnect = 2\n\
                    players = 2\ngravity = false\nvariants = ['entry-0.js', 'entry-1.js']\n";
const RIGHT: &str = "b=>b.find((v,i)=>v&&b.indexOf(v)<i)??0";

/// The first landing is on 1 January of this year, and each round is one year of landings.
const FIRST_YEAR: usize = 1990;

/// The entries, the landings and the rounds of each course.
const SIZES: [[usize; 3]; 2] = [[30, 150, 2], [300, 1500, 24]];

/// A history for `git fast-import`, in which the entries take turns to get shorter.
fn history([entries, landings, rounds]: [usize; 3]) -> String {
    let mut stream = String::new();
    let mut commit = |golfer: usize, time: usize, path: &str, text: &str| {
        let who = format!("golfer {golfer} <{golfer}@example.com> {time} +0000");
        writeln!(stream, "commit refs/heads/main\ncommitter {who}\ndata 4\nGolf").unwrap();
        writeln!(stream, "M 100644 inline golf/{path}\ndata {}\n{text}", text.len()).unwrap();
    };
    let round = |year| {
        format!(
            "[[round]]\ntitle = '{year}'\nholes = ['pairs']\n\
             opens = {year}-01-01T00:00:00Z\ncloses = {year}-12-31T23:59:59Z\n"
        )
    };
    commit(0, 0, "course.toml", &(FIRST_YEAR..FIRST_YEAR + rounds).map(round).collect::<String>());
    commit(0, 0, "pairs/hole.toml", HOLE);
    let (mut random, year) = (Random::new(0), 31_557_600);
    for landing in 0..landings {
        let padding = 600 * (landings - landing) / landings + random.below(20);
        let comment: String =
            (0..padding).map(|_| char::from(b'a' + random.below(26) as u8)).collect();
        let time = (FIRST_YEAR - 1970) * year + landing * rounds * year / landings;
        let path = format!("pairs/entries/entry-{}.js", landing % entries);
        commit(random.below(entries / 5), time, &path, &format!("{RIGHT}//{comment}"));
    }
    stream
}

fn course(size: [usize; 3]) -> Bench {
    let bench = Bench::new();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args(arguments.split(' ')).current_dir(&bench.0);
        git
    };
    let stream = bench.0.path().join("history");
    fs::write(&stream, history(size)).unwrap();
    timed(&mut git("init --initial-branch main"));
    timed(git("fast-import").stdin(File::open(stream).unwrap()));
    timed(&mut git("reset --hard"));
    bench
}

pub fn with_history() {
    let courses = SIZES.map(course);
    for command in ["standings", "pages"] {
        let mean_time = |bench: &Bench, runs: u32| {
            processor_time(&bench.caddie_on(bench.0.path(), &[], command), runs)
        };
        // The first run fills the cache.
        courses.iter().for_each(|bench| _ = mean_time(bench, 1));
        let [small, large] =
            medians(3, |_| [mean_time(&courses[0], 10), mean_time(&courses[1], 2)]);
        println!(
            "{command:9} at ten times the history {:6.2} times the processor time, \
             {large:.2} s against {small:.3} s",
            large / small
        );
    }
}
