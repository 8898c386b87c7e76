//! What the name of a column says that it holds.

use crate::script::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// All the moves of a game.
    Moves,
    /// The same if no other column has moves, as `opening` may be.
    MaybeMoves,
    /// `game`, which is a game's id or, if no other column has them, its moves.
    Game,
    /// `move`, which is a move or, if another column has that, its number.
    Move,
    /// `position`, which is a move or all of a game's.
    Position,
    /// One move, or one of its coordinates.
    Part(Part),
    /// The same in a row that has several moves, as `move3` and `row3` are.
    Numbered(usize, Part),
    GameId,
    /// An id that may be a game's, or just the row's.
    Id,
    MoveNumber,
    /// `turn`, which is a move's number or its player.
    Turn,
    Player,
    /// The name of the player who has this place in the order of play.
    Seat(usize),
    Winner,
    Result,
    Status,
    Board,
    /// Known to be nothing that a game needs.
    Other,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Row,
    Column,
    X,
    Y,
}

/// Each meaning with its names, which are written without spaces and punctuation.
const NAMES: [(Name, &str); 22] = [
    (
        Name::Moves,
        "moves movelist moveslist listofmoves movesequence moveseq movehistory movestring movesplayed \
         gamemoves openingmoves allmoves sequence seq history transcript clicks actions plays squares",
    ),
    (Name::MaybeMoves, "columns cols cells opening line record gamerecord notation pgn script"),
    (Name::Game, "game match"),
    (Name::Move, "move"),
    (Name::Position, "position pos"),
    (Name::Part(Part::Whole), "square cell action click coordinate coordinates coord movemade"),
    (Name::Part(Part::Row), "row r rowindex rowidx rownumber moverow"),
    (
        Name::Part(Part::Column),
        "column col c columnindex colindex colidx columnnumber columnplayed movecol movecolumn",
    ),
    (Name::Part(Part::X), "x movex posx"),
    (Name::Part(Part::Y), "y movey posy"),
    (Name::GameId, "gid episode session"),
    (Name::Id, "id no nr n num number index idx"),
    (Name::MoveNumber, "ply step halfmove order moveorder"),
    (Name::Turn, "turn round"),
    (
        Name::Player,
        "player playerid colour color playercolour playercolor side mark symbol piece mover who",
    ),
    (Name::Seat(0), "player1 firstplayer playerx black blackplayer"),
    (Name::Seat(1), "player2 secondplayer playero white whiteplayer"),
    (Name::Winner, "winner gamewinner winningplayer winnerid whowon wonby victor"),
    (
        Name::Result,
        "result results outcome gameresult gameresults gameoutcome finalresult expected answer",
    ),
    (Name::Status, "status won win"),
    (Name::Board, "board state boardstate grid"),
    (
        Name::Other,
        "date time timestamp duration score value eval rating elo length name note notes comment",
    ),
];

/// Words that may stand beside a move's number in its name, as in `Move 1-X`.
const BESIDE_NUMBER: &str = "x o black white red yellow st nd rd th no";

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

impl Name {
    /// `name` is in lower case. What it has in brackets is passed over.
    pub fn of(name: &str) -> Self {
        let name = name.split(['(', '[']).next().unwrap_or_default();
        let key: String = name.chars().filter(|character| character.is_alphanumeric()).collect();
        if key.is_empty() || key.starts_with("unnamed") {
            return Self::Other;
        }
        Self::listed(&key)
            .or_else(|| Self::counter(&key))
            .or_else(|| Self::numbered(name))
            .unwrap_or(Self::Unknown)
    }

    /// Whether it names a game's id, or a row's.
    pub fn is_id(self) -> bool {
        matches!(self, Self::Game | Self::GameId | Self::Id)
    }

    pub fn is_result(self) -> bool {
        matches!(self, Self::Winner | Self::Result)
    }

    /// Whether it says nothing of its column, except perhaps a place in a series.
    pub fn is_vague(self) -> bool {
        matches!(self, Self::Unknown | Self::Numbered(..))
    }

    fn listed(key: &str) -> Option<Self> {
        NAMES.iter().find(|(_, names)| has(names, key)).map(|&(meaning, _)| meaning)
    }

    /// A name such as `game_id` or `move no`.
    fn counter(key: &str) -> Option<Self> {
        let endings = ["uuid", "guid", "id", "no", "nr", "num", "number", "index", "idx"];
        let counted = endings.iter().find_map(|ending| key.strip_suffix(ending))?;
        let is_of = |things: &[&str]| things.iter().any(|thing| counted.ends_with(thing));
        if is_of(&["game", "match", "episode", "session"]) {
            Some(Self::GameId)
        } else if counted == "move" && key.ends_with("id") {
            Some(Self::Other)
        } else {
            is_of(&["move", "ply", "turn", "step"]).then_some(Self::MoveNumber)
        }
    }

    /// A name such as `m1`, `1st move` or `move_2_row`.
    fn numbered(name: &str) -> Option<Self> {
        let mut numbers = name.split(|it: char| !it.is_ascii_digit()).filter_map(text::number);
        let number = numbers.next().filter(|_| numbers.next().is_none())?;
        let mut words: Vec<_> =
            name.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let is_move =
            |word: &str| has("m mv move ply turn step click action cell square play", word);
        if words.iter().any(|word| is_move(word)) {
            // `x` is a player's mark here, unless the table also has a `y`.
            words.retain(|word| !is_move(word) && (*word == "x" || !has(BESIDE_NUMBER, word)));
            if matches!(words[..], [] | ["row", "col" | "column"] | ["x", "row", "col" | "column"])
            {
                return Some(Self::Numbered(number, Part::Whole));
            }
        }
        match Self::listed(&words.concat())? {
            Self::Part(part) => Some(Self::Numbered(number, part)),
            _ => None,
        }
    }
}
