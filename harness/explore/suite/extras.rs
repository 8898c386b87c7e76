//! Games that the referee has no reason to tell apart, but an entry may: long ones, and those with
//! many ignored clicks. Each function plays one, whose number decides its sort.

use super::super::game::Effect;
use super::super::observe::{Corpus, FeatureKind};
use super::super::search::{Player, Style};
use super::super::{Click, ExploreError, ExploredGame, MOST_CLICKS, Purpose};

/// At about how many stages of a game every ignored click is played.
const SWEEPS_PER_GAME: usize = 3;
/// Enough to overflow a counter of one byte.
const SHORT_BURST: usize = 300;

/// A game and its fuel.
pub type Played = Result<(ExploredGame, u64), ExploreError>;

/// A game played to its end, and a row of clicks after that. Most put off the end for as long as
/// they can, since a crowded board is where an entry sees an ending that is none.
pub fn whole_game(player: &mut Player, _: &Corpus, number: usize) -> Played {
    let grid = &player.subject.grid;
    let style = Style { avoids_endings: !number.is_multiple_of(5), ..Style::default() };
    player.game.go_to(&[])?;
    player.play_on(style, MOST_CLICKS)?;

    let mut clicks = player.game.clicks.clone();
    let row = player.random.below(grid.rows) * grid.columns;
    clicks.extend((row..row + grid.columns).map(|cell| cell as Click));
    clicks.truncate(MOST_CLICKS);
    Ok((ExploredGame::new(Purpose::WholeGame, &clicks), player.game.position().fuel))
}

/// A game with ignored clicks after its moves: one or two after most, and all of them after some.
pub fn with_ignored_clicks(player: &mut Player, _: &Corpus, number: usize) -> Played {
    let cells = player.subject.grid.cells();
    let style = Style { avoids_endings: number.is_multiple_of(2), ..Style::default() };
    player.game.go_to(&[])?;
    let mut moves = 0;
    while moves < 2 * cells {
        let is_sweep = player.random.below(cells) < SWEEPS_PER_GAME;
        let most = if is_sweep { cells } else { player.random.below(3) };
        play_ignored_clicks(player, most)?;
        if !player.play_move(style)? {
            break;
        }
        moves += 1;
    }
    play_ignored_clicks(player, cells)?;
    let clicks = &player.game.clicks;
    let purpose = if clicks.len() > moves { Purpose::IgnoredClicks } else { Purpose::WholeGame };
    Ok((ExploredGame::new(purpose, clicks), player.game.position().fuel))
}

/// A game with hundreds of ignored clicks in a row, on one cell or on many, in its course or after
/// its end. It is one of the corpus's, so that rare endings get their bursts too.
pub fn with_burst(player: &mut Player, corpus: &Corpus, number: usize) -> Played {
    let statuses = player.subject.referee.statuses;
    let (status, turn) = (statuses - 1 - number % statuses, number / statuses);
    let mut examples: Vec<_> = corpus.examples_of(FeatureKind::Status).collect();
    examples.retain(|example| example.status == status);
    let start = player.random.pick(&examples).map_or(&[][..], |example| &example.clicks);
    player.game.go_to(&start[..start.len().min(MOST_CLICKS / 2)])?;
    let is_after_end = player.subject.survey.is_ending[status] && !start.is_empty();
    if !is_after_end {
        let style = Style { avoids_endings: true, ..Style::default() };
        player.play_on(style, player.subject.grid.cells())?;
    }
    let (game, fuel) = (player.game.clicks.clone(), player.game.position().fuel);

    let early = if is_after_end { 0 } else { 1 + player.random.below(game.len()) / 2 };
    let (before, after) = game.split_at(game.len().saturating_sub(early));
    player.game.go_to(&before[..before.len().min(MOST_CLICKS - 1)])?;
    let mut ignored = Vec::new();
    for click in shuffled_cells(player) {
        if player.game.try_click(click)? != Effect::Move {
            ignored.push((click, player.game.trial.after.fuel - player.game.position().fuel));
        }
    }
    if turn % 2 == 1 {
        ignored.truncate(1);
    }

    let room = MOST_CLICKS - game.len();
    let length = if turn % 3 == 2 { room.min(SHORT_BURST) } else { room };
    let (mut clicks, mut fuel) = (before.to_vec(), fuel);
    for &(click, click_fuel) in ignored.iter().cycle().take(length) {
        clicks.push(click);
        fuel += click_fuel;
    }
    clicks.extend(after);
    let purpose = if ignored.is_empty() { Purpose::WholeGame } else { Purpose::Burst };
    Ok((ExploredGame::new(purpose, &clicks), fuel))
}

/// Plays up to `most` different clicks that are no moves.
fn play_ignored_clicks(player: &mut Player, mut most: usize) -> Result<(), ExploreError> {
    for click in shuffled_cells(player) {
        if most == 0 || !player.has_room() {
            break;
        }
        if player.game.try_click(click)? != Effect::Move {
            player.game.keep();
            most -= 1;
        }
    }
    Ok(())
}

fn shuffled_cells(player: &mut Player) -> Vec<Click> {
    let mut cells: Vec<_> = (0..player.subject.grid.cells() as Click).collect();
    player.random.shuffle(&mut cells);
    cells
}
