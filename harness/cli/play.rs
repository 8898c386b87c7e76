//! `caddie play`

use std::io::{
    BufRead, IsTerminal, {self},
};

use anyhow::{Context as _, Result, bail, ensure};
use caddie::{Colour, Game};

use super::rewriting::report_failure;
use crate::app::App;
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::targets;
use crate::engines::Build;
use crate::render::play::PlayView;
use crate::support::{escape, text};
use crate::tools::play::{Opponent, PlaySession, read_move};
use crate::{engines, render};

/// Play a game in the terminal
///
/// Type a move on each line: a column, a cell as on a phone pad, or a row and a column. `undo` takes
/// one back and `quit` stops. The game is printed at the end, as a line of a script.
#[derive(clap::Args)]
pub struct Args {
    /// A hole, to play on the referee; or an entry or a source file, to play on that
    target: String,

    /// The hole that a file outside the course is for
    #[arg(long)]
    hole: Option<String>,

    /// Let the computer take the other players
    #[arg(long, value_enum, value_name = "OPPONENT")]
    vs: Option<Opponent>,

    /// Your place in the order of play against the computer, from 1
    #[arg(long, value_name = "N", default_value_t = 1, requires = "vs")]
    seat: usize,

    /// The seed of --vs random
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The colour that starts
    #[arg(long, visible_alias = "colour", value_name = "COLOUR", default_value = "yellow")]
    start: String,
}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let course = app.course(std::slice::from_ref(&self.target))?;
        let (hole, entry) = targets::select_hole(&course, &self.target, self.hole.as_deref())?;
        let Some(rules) = hole.game_rules() else {
            bail!("{} is a winner hole, which has no game to play; try `caddie replay`", hole.name);
        };
        let players = rules.players();
        ensure!((1..=players).contains(&self.seat), "--seat must be from 1 to {players}");
        let names = Colour::ALL.map(|colour| colour.to_string());
        let colour = names.iter().position(|name| name.eq_ignore_ascii_case(&self.start));
        let game = colour
            .and_then(|index| Game::starting_with(rules, Colour::ALL[index]))
            .with_context(|| {
                format!(
                    "no player is `{}`; {}",
                    self.start,
                    text::suggestion(&self.start, names[..players].iter().map(String::as_str))
                )
            })?;

        let mut program = None;
        if let Some(entry) = &entry {
            match engines::load(&app.compiler(&course), entry, &hole.spec, Build::Full)? {
                Ok(loaded) => program = Some(loaded),
                Err(finding) => return report_failure(&hole, entry, &finding),
            }
        }

        let view = PlayView::new(&hole, &game);
        let mut session =
            PlaySession::new(game, program.as_ref().map(|loaded| loaded.new_engine()));
        if let Some(opponent) = self.vs {
            session.against(opponent, self.seed, self.seat - 1);
        }

        let exit = play_to_the_end(&mut session, &view)?;
        if let Some(line) = session.script_line() {
            terminal::print(line + "\n")?;
        }
        Ok(exit)
    }
}

fn play_to_the_end(session: &mut PlaySession, view: &PlayView) -> Result<Exit> {
    terminal::print(view.position(&session.game))?;
    while !session.is_over() {
        let click = if let Some(click) = session.computers_click() {
            terminal::print(view.announcement(&session.game, click))?;
            click
        } else if let Some(click) = ask(session, view)? {
            click
        } else {
            break;
        };
        match session.click(click) {
            Ok(true) => terminal::print(view.position(&session.game))?,
            Ok(false) => terminal::print("There is no room there. Choose another.\n")?,
            Err(disagreement) => {
                terminal::print(render::play::disagreement(&disagreement))?;
                return Ok(Exit::Finding);
            }
        }
    }
    Ok(Exit::Success)
}

/// Asks until there is a click, or the player quits or the input ends.
fn ask(session: &mut PlaySession, view: &PlayView) -> Result<Option<usize>> {
    loop {
        terminal::print(view.prompt(&session.game))?;
        let mut bytes = Vec::new();
        let is_at_end =
            io::stdin().lock().read_until(b'\n', &mut bytes).context("cannot read a move")? == 0;
        let line = caddie::script::decode(&bytes).trim().to_lowercase();
        if is_at_end || !io::stdin().is_terminal() {
            terminal::print(format!("{}\n", escape::printable(&line)))?;
        }
        match line.as_str() {
            _ if is_at_end || terminal::is_output_closed() => return Ok(None),
            "" => {}
            "u" | "undo" => {
                if session.undo() {
                    terminal::print(view.position(&session.game))?;
                } else {
                    terminal::print("There is nothing to undo.\n")?;
                }
            }
            "q" | "quit" => return Ok(None),
            _ => match read_move(session.game.rules(), &line) {
                Some(click) => return Ok(Some(click)),
                None => terminal::print(view.no_move(&line))?,
            },
        }
    }
}
