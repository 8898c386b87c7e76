//! Choosing a small and varied sample of the suite, for judging in a browser.

use std::collections::BTreeMap;

use caddie::Random;

use super::super::{Purpose, SuiteGame};

const MOST_GAMES: usize = 150;
const MOST_CLICKS: usize = 6000;

/// Moves the sample to the front of the suite, and says how many games it has.
pub fn put_essentials_first(games: &mut Vec<SuiteGame>, mut random: Random) -> usize {
    let mut order: Vec<usize> = (0..games.len()).collect();
    random.shuffle(&mut order);

    // The purposes take turns by clicks, so one with long games gets few of them.
    let mut clicks_by_purpose = BTreeMap::<Purpose, usize>::new();
    let mut queue = Vec::new();
    for index in order {
        let earlier = clicks_by_purpose.entry(games[index].purpose).or_default();
        queue.push((*earlier, index));
        *earlier += games[index].clicks.len();
    }
    queue.sort_unstable();

    let mut is_essential = vec![false; games.len()];
    let (mut count, mut clicks) = (0, 0);
    for (_, index) in queue {
        if count < MOST_GAMES && clicks + games[index].clicks.len() <= MOST_CLICKS {
            is_essential[index] = true;
            count += 1;
            clicks += games[index].clicks.len();
        }
    }

    let mut others = Vec::new();
    for (game, is_essential) in std::mem::take(games).into_iter().zip(is_essential) {
        if is_essential {
            games.push(game);
        } else {
            others.push(game);
        }
    }
    games.extend(others);
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_has_every_purpose_and_stays_small() {
        let game = |purpose, length| SuiteGame::new(purpose, &Default::default(), &vec![0; length]);
        let mut games = vec![game(Purpose::Change, 50); 500];
        games.extend(vec![game(Purpose::Burst, 1000); 20]);
        games.push(game(Purpose::Status, 9));
        let count = put_essentials_first(&mut games, Random::new(0));
        let sample = &games[..count];
        assert_eq!(games.len(), 521);
        assert!(sample.iter().map(|game| game.clicks.len()).sum::<usize>() <= MOST_CLICKS);
        for purpose in [Purpose::Change, Purpose::Burst, Purpose::Status] {
            assert!(sample.iter().any(|game| game.purpose == purpose));
        }
    }
}
