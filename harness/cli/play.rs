//! `caddie play`

use std::io::{
    BufRead, IsTerminal, {self},
};

use anyhow::{Context as _, Result, ensure};
use caddie::{Colour, Engine, Game};

use super::rewriting::report_failure;
use crate::app::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::{Kind, targets};
use crate::engines::rust::compile::{
    Build, {self},
};
use crate::engines::rust::sandbox::EntryEngine;
use crate::support::text;
use crate::tools::play::{Disagreement, Opponent, PlaySession};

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
    pub fn run(self, context: &Context) -> Result<Exit> {
        let course = context.course(std::slice::from_ref(&self.target))?;
        let (hole, entry) = targets::select_hole(&course, &self.target, self.hole.as_deref())?;
        let (spec, players) = (hole.spec, hole.spec.rules.players());
        ensure!(
            spec.kind == Kind::Game,
            "{} is a winner hole, which has no game to play; try `caddie replay`",
            hole.name
        );
        ensure!((1..=players).contains(&self.seat), "--seat must be from 1 to {players}");
        let names = Colour::ALL.map(|colour| colour.to_string());
        let colour = names.iter().position(|name| name.eq_ignore_ascii_case(&self.start));
        let game = colour
            .and_then(|index| Game::starting_with(spec.rules, Colour::ALL[index]))
            .with_context(|| {
                format!(
                    "no player is `{}`; {}",
                    self.start,
                    text::suggestion(&self.start, names[..players].iter().map(String::as_str))
                )
            })?;

        let mut program = None;
        if let Some(entry) = &entry {
            match compile::load(&context.toolchain(&course)?, entry, spec, Build::Full)? {
                Ok(loaded) => program = Some(loaded),
                Err(finding) => return report_failure(&hole, entry, &finding),
            }
        }
        let mut engine = program.as_ref().map(EntryEngine::new);
        let mut table =
            PlaySession::new(&hole, game, engine.as_mut().map(|engine| engine as &mut dyn Engine));
        if let Some(opponent) = self.vs {
            table.against(opponent, self.seed, self.seat - 1);
        }

        let exit = play(&mut table)?;
        terminal::print(table.script_line().map(|line| line + "\n").unwrap_or_default())?;
        Ok(exit)
    }
}

fn play(table: &mut PlaySession) -> Result<Exit> {
    terminal::print(table.view())?;
    while !table.is_over() {
        let click = match table.computers_click() {
            Some((click, announcement)) => terminal::print(announcement).map(|()| click)?,
            None => match ask(table)? {
                Some(click) => click,
                None => break,
            },
        };
        match table.click(click) {
            Ok(true) => terminal::print(table.view())?,
            Ok(false) => terminal::print("There is no room there. Choose another.\n")?,
            Err(Disagreement(explanation)) => {
                return terminal::print(explanation).map(|()| Exit::Finding);
            }
        }
    }
    Ok(Exit::Success)
}

/// Asks until there is a click, or the player quits or the input ends.
fn ask(table: &mut PlaySession) -> Result<Option<usize>> {
    loop {
        terminal::print(table.prompt())?;
        let mut bytes = Vec::new();
        let is_at_end =
            io::stdin().lock().read_until(b'\n', &mut bytes).context("cannot read a move")? == 0;
        let line = caddie::script::decode(&bytes).trim().to_lowercase();
        if is_at_end || !io::stdin().is_terminal() {
            terminal::print(format!("{}\n", text::printable(&line)))?;
        }
        match line.as_str() {
            _ if is_at_end || terminal::is_output_closed() => return Ok(None),
            "" => {}
            "u" | "undo" => terminal::print(if table.undo() {
                table.view()
            } else {
                "There is nothing to undo.\n".into()
            })?,
            "q" | "quit" => return Ok(None),
            _ => match table.read_move(&line) {
                Ok(click) => return Ok(Some(click)),
                Err(complaint) => terminal::print(complaint + "\n")?,
            },
        }
    }
}
