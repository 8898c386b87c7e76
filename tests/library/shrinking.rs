//! The judge and the shrinker, on native engines with one fault each.

use caddie::suite::Suite;
use caddie::{Answer, Engine, Failure, Fault, Judge, Mistake, Move, Referee, Rules};

const RULES: Rules = Rules::CONNECT_FOUR;

/// The referee, with its answers passed through a function.
struct Tampered<F>(Referee, F);

impl<F: Fn(&Referee, Answer) -> Result<Answer, Fault>> Engine for Tampered<F> {
    fn start(&mut self) -> Result<(), Fault> {
        self.0.start()
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        let answer = self.0.click(click);
        self.1(&self.0, answer)
    }
}

fn shrunk(tamper: impl Fn(&Referee, Answer) -> Result<Answer, Fault>) -> Option<Failure> {
    let (mut judge, mut engine) = (Judge::new(RULES), Tampered(Referee::new(RULES), tamper));
    // From the end of the suite, where the games are long.
    let failure = Suite::generate(RULES)
        .cases()
        .iter()
        .rev()
        .find_map(|case| judge.play(&mut engine, &case.clicks).err())?;
    Some(judge.shrink(&mut engine, failure, 4_000))
}

#[test]
fn the_referee_passes() {
    assert_eq!(shrunk(|_, answer| Ok(answer)), None);
}

#[test]
fn a_missed_win_shrinks_to_the_shortest_one() {
    let failure = shrunk(|_, answer| {
        Ok(answer.placed().map_or(answer, |landed| Answer::Placed(Move { won: false, ..landed })))
    })
    .unwrap();
    assert_eq!((failure.mistake(), failure.clicks.len()), (Ok(Mistake::MissedWin), 7));
}

#[test]
fn a_fault_shrinks_to_the_same_fault() {
    let failure = shrunk(|referee, answer| match answer.placed() {
        Some(Move { cell: 6, .. }) => Err(Fault::Panic("corner".into())),
        _ if referee.pieces() == 41 => Err(Fault::Panic("late".into())),
        _ => Ok(answer),
    });
    assert_eq!(failure.unwrap().clicks, [6; 6]);
}

#[test]
fn a_wrong_answer_counts_before_a_later_fault() {
    let tamper = |referee: &Referee, _| {
        if referee.pieces() < 3 { Ok(Answer::Ignored) } else { Err(Fault::Panic("later".into())) }
    };
    let failure = Judge::new(RULES)
        .play(&mut Tampered(Referee::new(RULES), tamper), &[0, 1, 2, 3])
        .unwrap_err();
    assert_eq!(
        (failure.mistake(), &failure.clicks[..]),
        (Ok(Mistake::IgnoredLegalClick), &[0][..])
    );
}
