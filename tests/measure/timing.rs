//! Timing work, in turns with its baseline.

use std::process::Command;
use std::time::Instant;

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

pub fn timed(command: &mut Command) -> f64 {
    seconds(|| assert!(command.output().unwrap().status.success(), "{command:?}"))
}

/// The mean processor time of some runs of a command, with its children's, in seconds.
/// GNU `time` counts it, since this process's own count would include what other threads run.
pub fn processor_time(command: &Command, runs: u32) -> f64 {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut counted = Command::new("time");
    counted.args(["--format=%U %S", "--output"]).arg(report.path());
    counted.args(["sh", "-ec", &format!(r#"for _ in $(seq {runs}); do "$0" "$@"; done"#)]);
    counted.arg(command.get_program()).args(command.get_args());
    counted.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    counted.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    timed(&mut counted);
    let times = std::fs::read_to_string(report.path()).unwrap();
    times.split_whitespace().map(|time| time.parse::<f64>().unwrap()).sum::<f64>() / f64::from(runs)
}

/// The median of each measurement. They take turns, so that a busy moment slows them all.
pub fn medians<const N: usize>(
    rounds: usize,
    mut measure: impl FnMut(usize) -> [f64; N],
) -> [f64; N] {
    let samples: Vec<_> = (0..rounds).map(&mut measure).collect();
    std::array::from_fn(|which| {
        let mut values: Vec<_> = samples.iter().map(|sample| sample[which]).collect();
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    })
}
