//! `caddie replay`

use anyhow::{Context as _, Result, bail};
use caddie::script::{
    Numbering, Remark, Script, {self},
};
use caddie::{Board, Engine, Fault, Referee, Rules, WinnerEngine, winner};

use crate::app::{Context, Target};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::Kind;
use crate::engines::rust::compile::{
    Build, {self},
};
use crate::engines::rust::sandbox::{EntryEngine, LoadedModule};
use crate::engines::verdict::Finding;
use crate::judge::evidence::{answer_text, click_text};
use crate::render::board;
use crate::render::finding::{
    field, {self},
};
use crate::support::text::{BAD, FAINT, GOOD, STRONG, printable};

/// Play one game on an entry, board by board, beside the referee
///
/// Whatever the entry prints with println! or dbg! is shown with each click.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,

    /// The game as a line of a script, such as 1212121; in a winner hole, a board's digits
    #[arg(required = true, allow_negative_numbers = true)]
    moves: Vec<String>,

    /// The moves count from 0
    #[arg(long)]
    zero_based: bool,
}

enum Moves {
    Game(Vec<usize>),
    Board(Board),
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let course = self.target.course(context)?;
        let (hole, entry) = self.target.select(&course)?;
        let (spec, rules) = (hole.spec, hole.spec.rules);
        let line = self.moves.join(" ");
        let numbering = if self.zero_based { Numbering::FromZero } else { Numbering::FromOne };
        let moves = match spec.kind {
            Kind::Game => {
                only(script::read_games(line.as_bytes(), rules, numbering)).map(Moves::Game)
            }
            Kind::Winner => only(script::read_boards(line.as_bytes(), rules)).map(Moves::Board),
        };
        let moves = moves.with_context(|| format!("cannot read the moves `{line}`"))?;

        let toolchain = context.toolchain(&course)?;
        // The plain build comes first, since it alone holds the entry to stable Rust.
        let plain = match compile::load(&toolchain, &entry, spec, Build::Full)? {
            Ok(plain) => plain,
            Err(found) => {
                return terminal::print(finding::explanation(rules, &entry, &found))
                    .map(|()| Exit::Finding);
            }
        };
        let program =
            compile::load(&toolchain, &entry, spec, Build::Printing)?.unwrap_or_else(|_| {
                terminal::warn("with this compiler, what the entry prints cannot be shown");
                plain
            });

        let mut replay = Replay::new(rules, &program);
        let agrees = match moves {
            Moves::Game(clicks) => replay.game(&clicks),
            Moves::Board(board) => replay.board(&board),
        };
        let agrees = agrees.unwrap_or_else(|fault| replay.fault(&fault));
        terminal::print(replay.output)?;
        Ok(Exit::from_passed(agrees))
    }
}

fn only<T>(script: Result<Script<T>, Remark>) -> Result<T> {
    match script {
        Ok(mut script) if script.items.len() == 1 => {
            script.notices.iter().for_each(|notice| terminal::note(&notice.message));
            Ok(script.items.remove(0).value)
        }
        Ok(_) => bail!("they must be one line of a script, such as 1212121"),
        Err(remark) => bail!(remark.message),
    }
}

struct Replay<'a> {
    rules: Rules,
    engine: EntryEngine<'a>,
    output: String,
}

impl<'a> Replay<'a> {
    fn new(rules: Rules, program: &'a LoadedModule) -> Self {
        Self { rules, engine: EntryEngine::new(program), output: String::new() }
    }

    /// Whether the entry agrees with the referee on every click.
    fn game(&mut self, clicks: &[usize]) -> Result<bool, Fault> {
        let rules = self.rules;
        Engine::start(&mut self.engine)?;
        self.printed();
        let mut referee = Referee::new(rules);
        let mut claimed = Board::new(rules);
        let mut wrong = Vec::new();
        for (number, &click) in (1..).zip(clicks) {
            self.output +=
                &format!("{STRONG}Click {}{STRONG:#}\n", click_text(rules, number, click));
            let (expected, got) = (referee.click(click), self.engine.play(click)?);
            let landed = got
                .placed()
                .filter(|landed| landed.cell < rules.cells() && landed.player < rules.players());
            landed.inspect(|landed| claimed.set(landed.cell, Some(landed.player)));

            let draw = |board: &Board, cell: Option<usize>| {
                board::lines(rules, board.digits(), cell.as_slice(), &board::numbered_pieces())
            };
            let left = draw(referee.board(), expected.placed().map(|landed| landed.cell));
            let right = draw(&claimed, landed.map(|landed| landed.cell));
            self.output +=
                &format!("      {FAINT}{:<1$}entry{FAINT:#}\n", "referee", 3 * rules.columns() + 9);
            self.output.extend(
                left.iter().zip(right).map(|(left, right)| format!("  {left}    {right}\n")),
            );
            self.output += &(field("referee", &answer_text(rules, expected))
                + &field("entry", &answer_text(rules, got)));
            self.printed();
            if got != expected {
                self.output += &format!("  {BAD}wrong{BAD:#}\n");
                wrong.push(number);
            }
            self.output.push('\n');
        }
        let line = script::game_line(rules, clicks);
        self.output += &match wrong.first() {
            None => format!("{line}: {GOOD}the entry agrees with the referee{GOOD:#}\n"),
            Some(first) => {
                format!("{line}: {BAD}the entry is wrong{BAD:#}, first at click {first}\n")
            }
        };
        Ok(wrong.is_empty())
    }

    fn board(&mut self, board: &Board) -> Result<bool, Fault> {
        self.output += &board::drawn(self.rules, board.digits(), &[], &board::numbered_pieces());
        WinnerEngine::start(&mut self.engine)?;
        let (expected, got) = (winner::answer(board), self.engine.winner(board.digits())?);
        self.output +=
            &(field("referee", &expected.to_string()) + &field("entry", &got.to_string()));
        self.printed();
        let (style, words) =
            if got == expected { (GOOD, "agrees with the referee") } else { (BAD, "is wrong") };
        self.output +=
            &format!("\n{}: {style}the entry {words}{style:#}\n", script::board_line(board));
        Ok(got == expected)
    }

    /// Ends the replay, which has not agreed.
    fn fault(&mut self, fault: &Fault) -> bool {
        self.printed();
        let finding = Finding::from(fault);
        self.output +=
            &format!("{BAD}{}{BAD:#}: {}\n", finding.verdict, printable(&finding.message));
        false
    }

    fn printed(&mut self) {
        for line in self.engine.take_printed().lines() {
            self.output += &field("prints", &compile::scaffold::relocate(line));
        }
    }
}
