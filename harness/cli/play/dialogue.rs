//! Playing a session in the terminal: showing it, and asking for moves.

use std::io::{self, BufRead, IsTerminal};

use anyhow::{Context as _, Result};

use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::Hole;
use crate::render::play::{self, View};
use crate::support::escape;
use crate::tools::play::{Played, Session};

/// Plays to the end, and prints the game as a line of a script.
pub fn run<S: Session>(hole: &Hole, session: &mut S, view: &impl View<S>) -> Result<Exit> {
    terminal::print(play::description(&hole.theme) + &view.introduction(session))?;
    terminal::print(view.position(session))?;
    let mut exit = Exit::Success;
    while !session.is_over() {
        let click = if let Some(click) = session.computers_click() {
            terminal::print(view.announcement(session, click))?;
            click
        } else if let Some(click) = ask(session, view)? {
            click
        } else {
            break;
        };
        match session.click(click)? {
            Played::Move => terminal::print(view.position(session))?,
            Played::Ignored => terminal::print(view.ignored())?,
            Played::Wrongly(disagreement) => {
                terminal::print(play::disagreement(hole.shape(), &disagreement))?;
                exit = Exit::Finding;
                break;
            }
        }
    }
    if let Some(line) = session.script_line() {
        terminal::print(line + "\n")?;
    }
    Ok(exit)
}

/// Asks until there is a click, or the player quits or the input ends.
fn ask<S: Session>(session: &mut S, view: &impl View<S>) -> Result<Option<usize>> {
    loop {
        terminal::print(view.prompt(session))?;
        let mut bytes = Vec::new();
        let is_at_end =
            io::stdin().lock().read_until(b'\n', &mut bytes).context("cannot read a move")? == 0;
        let line = caddie::script::decode(&bytes).trim().to_lowercase();
        if is_at_end || !io::stdin().is_terminal() {
            terminal::print(format!("{}\n", escape::printable(&line)))?;
        }
        // A hole may have a button named `Undo`.
        match (line.as_str(), session.read_move(&line)) {
            _ if is_at_end || terminal::is_output_closed() => return Ok(None),
            (_, Ok(click)) => return Ok(Some(click)),
            ("", _) => {}
            ("u" | "undo", _) => {
                if session.undo()? {
                    terminal::print(view.position(session))?;
                } else {
                    terminal::print("There is nothing to undo.\n")?;
                }
            }
            ("q" | "quit", _) => return Ok(None),
            (_, Err(why)) => terminal::print(play::no_move(&line, &why, view.hint()))?,
        }
    }
}
