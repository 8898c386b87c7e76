//! Scripts whose header names their columns.

use caddie::BoardRules;
use caddie::script::{self, Numbering};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::reading::{FOUR, THREE, all_fail, all_give, games, gomoku, notices, numbered_games};

const TWO_GAMES: &[&[usize]] = &[&[3, 3, 4, 4], &[2, 2, 3]];

#[test]
fn a_header_names_the_columns_of_games() {
    all_give(
        FOUR,
        TWO_GAMES,
        &[
            "game,m1,m2,m3,m4\n1,4,4,5,5\n2,3,3,4,",
            "M4;M3;ID;M2;M1\r\n5;5;1;4;4\r\n?;4;2;3;3",
            "game m1 m2 m3 m4\n1 4 4 5 5\n2 3 3 4",
            "game,1,2,3,4\n1,4,4,5,5\n2,3,3,4,-1",
            "id,zug1,zug2,zug3,zug4\n1,4,4,5,5\n2,3,3,4",
            "id,x1,o1,x2,o2\n1,4,4,5,5\n2,3,3,4",
            "#,1st move,2nd move,3rd move,4th move\n1,4.0,4.0,5.0,5.0\n2,3.0,3.0,4.0,NaN",
            "# game,m1,m2,m3,m4\n1,4,4,5,5\n2,3,3,4,",
            "\"game,m1,m2,m3,m4\"\n\"1,4,4,5,5\"\n\"2,3,3,4\"",
            "\u{feff}Winner\tGame ID\tMove List\n0\t1\t4455\n\t2\t3 3 4",
            ",moves,elo\n0,\"4,4,5,5\",1500\n1,\"[3, 3, 4]\",7",
            "name,moves,note\n\"Lee, \"\"A\"\"\",4455,\"two\nlines\"\nAnn #2,334,ok # c",
            "| id | moves |\n|---|---|\n| 1 | 4455 |\n| 2 | 334 |",
            "Game\n\nid,moves,,\n1,4455,,\n,,,\n# note\nid,moves\n1,334",
            "test,m1,m2,m3,m4\n1,4,4,5,5\n2,3,3,4",
            "```\nid,moves\n#REF!,4455\n#1,77\n2,334\n```",
            "id,moves,result\n1,4,4,5,5,open\n2,3,3,4",
            "id  moves  elo\n1   4455   9\n2   334    1",
        ],
    );
    assert_eq!(
        notices("id,moves,date\n1,44,today", FOUR),
        [
            "line 1: skipped `id,moves,date` as a header; its other columns are passed over: id, date"
        ]
    );
}

#[test]
fn rows_that_a_header_fits_loosely_are_read_as_plain_lines() {
    all_give(
        FOUR,
        TWO_GAMES,
        &[
            "moves,result\n4,4,5,5\n334 open",
            "moves result\n4 4 5 5 open\n3 3 4",
            "moves\n4,4,5,5,open\n334 -2",
            "game,result\n4455,open\n334,open",
            "zuege,result\n4455,open\n334,open",
            "position score\n4455 2\n334 -1",
            "m1,m2\n4,4,5,5\n3 3 4",
            "m1,m2,m3,m4,result\n4,4,5,5,open\n3,3,4,open",
            "p1,p2,p3,p4\n4,4,5,5\n3,3,4",
            "c1,c2,c3,c4,c5,c6,c7\n4,4,5,5\n3,3,4",
        ],
    );
    all_give(gomoku(), &[&[112, 113]], &["m1,m2\n113,114"]);
    all_give(gomoku(), &[&[12, 27], &[112, 113]], &["m1,m2\nh8,i8"]);
}

#[test]
fn squares_that_count_up_may_be_names() {
    all_give(FOUR, &[&[3, 3]], &["m1,m2\nd1,d2", "m1 m2\n4 4", "h1,h2\n4,4"]);
    all_give(FOUR, &[&[2, 2], &[3, 3]], &["c1,c2\n4,4"]);
    all_give(gomoku(), &[&[27, 42], &[112, 113]], &["m2,m3\n113,114"]);
    all_fail(FOUR, &[("h1,h2\nd1,d2", "line 1: there is no square h1")]);
}

#[test]
fn a_comment_or_a_title_is_a_header_only_if_it_fits() {
    for above in ["# id,moves,elo", "# id,zuege", "# moves,result", "Best moves", "Moves 2024"] {
        all_give(FOUR, &[&[3, 4]], &[&format!("{above}\n4,5"), &format!("{above}\n4 5")]);
    }
    all_give(FOUR, &[&[4]], &["# id,moves\n4,5", "id moves site\n4 5 club", "site, moves\n4, 5"]);
}

#[test]
fn quotes_are_read_as_people_write_them() {
    all_give(
        FOUR,
        TWO_GAMES,
        &[
            "id, moves, note\n1, \"4,4,5,5\" , \"a, b\"\n2, \"3,3,4\", c",
            "moves,note\n“4,4,5,5”,“a, b”\n=\"3,3,4\",=\"c\"",
            "note,moves\n\"x, \"\"y\"\", z\",4455\n5\" board,334",
            "note,moves\n\"a \"good\", short game\",4455\n'tis 5\" wide,334",
            "moves,note\n\"[\"4\", \"4\", \"5\", \"5\"]\",a\n\"3\"3\"4\",b",
            "moves  note  elo\n\"4 4 5 5\"  \"a b\"  \"\"\n\"3 3 4\"  c  1",
        ],
    );
}

#[test]
fn a_comment_starts_outside_quotes_and_free_text() {
    all_give(
        FOUR,
        TWO_GAMES,
        &[
            "id,moves\n1,\"4,4,5,5\" # a, \"b\n2,334## c",
            "moves,note\n4455,\"round #1,\nboard #2\"\n334,# c, d",
            "game,move\ng#1,4\ng#1,4\ng#1,5\ng#1,5\ng#2,3\ng#2,3\ng#2,4",
            "game moves site\n1 4455 club # a b\n2 334 club",
        ],
    );
    all_fail(FOUR, &[("moves,result\n\"44 # a\",first", "line 2: `#` is neither")]);
}

#[test]
fn a_result_is_checked_in_any_words() {
    let with = |moves: &str, result: &str| games(&format!("moves,winner\n{moves},{result}"), THREE);
    let endings = [
        (
            "14253",
            &["1", "1.0", "First", "X", "Player 1", "p1", "black", "1-0", "X wins", "win"][..],
        ),
        ("142596", &["2", "-1", "second", "O", "player_2", "White", "0-1", "loss"]),
        ("123546879", &["Draw", "tie", "1/2-1/2", "0.5"]),
    ];
    for (moves, _) in endings {
        for (other, results) in endings {
            for result in results {
                assert_eq!(with(moves, result).is_ok(), moves == other, "{moves} {result}");
            }
        }
        for nobody in ["0", "-", "none"] {
            assert_eq!(with(moves, nobody).is_ok(), moves.len() == 9, "{moves} {nobody}");
        }
    }
    let named = "player1,player2,moves,winner\nAnn,Bo,14253,";
    all_give(THREE, &[&[0, 3, 1, 4, 2]], &[&format!("{named}Ann"), "moves,status\n14253,finished"]);
    all_fail(THREE, &[(&format!("{named}Bo"), "line 2"), ("moves,status\n14253,draw", "line 2")]);
}

#[test]
fn a_wrong_table_is_explained() {
    all_fail(
        FOUR,
        &[
            (
                "moves,winner\n1212121,2",
                "line 2: the script says `2`, but by the rules this game is `first`",
            ),
            ("moves,winner\n1212121 2", "line 2: the script says `2`"),
            ("moves,winner\n1212121,Ann", "line 2: `ann` is no result"),
            ("moves,result\nn/a,first\n44,open", "line 2: `n/a` is neither"),
            ("moves,result\nunknown,result\n44,open", "line 2: `unknown` is neither"),
            ("moves,result\n#N/A,first\n44,open", "line 2: `n/a` is neither"),
            ("moves,result\n,first\n44,open", "line 2: there are no clicks"),
            ("id,m1,m2,m3\n1,4,n/a,5", "line 2: `n/a` is neither"),
            ("id,m1,m2\n1,44,5", "`44` is a run"),
            ("moves,winner\n1,2,1,2,1,2,1,1", "ambiguous whether `1` is a move or the result"),
            ("moves,elo\n4,4,7", "line 2: this row has 3 fields, and the header has 2"),
            ("moves,note\n44,\"oops\n55,x", "line 2: a quote on this line is never closed"),
            ("id,zuege\n1,4", "line 1: it is ambiguous which column"),
            (
                "moves,history\n4,44",
                "ambiguous whether the moves are under `moves` or under `history`",
            ),
        ],
    );
}

#[test]
fn a_column_of_moves_may_hold_rows_and_columns() {
    let published = "Winner,Move 1-X (Row-Col),Move 2-O (Row-Col),Move 3-X (Row-Col),Move 4-O (Row-Col)\n-,0-0,0-1,1-0,---";
    assert_eq!(numbered_games(published, THREE, Numbering::FromZero), Ok(vec![vec![0, 1, 3]]));
    all_give(
        THREE,
        &[&[0, 1, 3]],
        &[
            "id,m1,m2,m3\n7,\"1,1\",\"1,2\",\"(2, 1)\"",
            "r1,c1,r2,c2,r3,c3,winner\n1,1,1,2,2,1,",
            "id,x1,y1,x2,y2,x3,y3\n7,1,1,2,1,1,2",
            "id,moves\n7,\"1,1 1,2 2,1\"",
            "row,col\n1,1\n1,2\n2,1",
            "x;y;time\n1;1;9\n2;1;9\n1;2;9",
            "move\na1\nb1\na2",
            "game,move,player,row,column\n7,1,X,1,1\n7,2,O,1,2\n7,3,X,2,1",
        ],
    );
}

#[test]
fn rows_of_one_move_are_gathered_by_their_games() {
    let ids = ["a", "a", "a", "a", "b", "b", "b"];
    let (plies, columns) = ([1, 2, 3, 4, 1, 2, 3], [4, 4, 5, 5, 3, 3, 4]);
    let table = |header: &str, row: &dyn Fn(&str, usize, usize) -> String| {
        let rows = (0..7).map(|index| row(ids[index], plies[index], columns[index]) + "\n");
        format!("{header}\n{}", String::from_iter(rows))
    };
    all_give(
        FOUR,
        TWO_GAMES,
        &[
            &table("game_id,column", &|id, _, column| format!("{id},{column}")),
            &table("id,moves", &|id, _, column| format!("{id},{column}")),
            &table("Col;Ply;GameID", &|id, ply, column| format!("{column};{};{id}", ply - 1)),
            &table("game,move,column", &|id, ply, column| format!("{id},{ply},{column}")),
            &table("move_number,move", &|_, ply, column| format!("{ply},{column}")),
            &table("episode,turn,action", &|id, ply, column| format!("{id},{},{column}", ply % 2)),
            &table("game,turn,player,move", &|id, ply, column| {
                format!("{id},{},{},{column}", ply.div_ceil(2), ["Y", "R"][ply % 2])
            }),
            &table("game,row,col", &|id, ply, column| format!("{id},{},{column}", 2 - ply % 2)),
            &table("game,row,col", &|id, ply, column| format!("{id},{},{column}", 5 + ply % 2)),
            "game,move\n1,d1\n,d2\n,e1\n,e2\n2,c1\n,c2\n,d1",
            "game,ply,col\n1,4,5\n2,1,3\n1,1,4\n2,3,4\n1,3,5\n2,2,3\n1,2,4",
        ],
    );
}

#[test]
fn rows_of_one_move_are_checked() {
    let won = |early: &str, last: &str| {
        format!(
            "game,player,cell,winner\n1,O,1,{early}\n1,X,4,{early}\n1,O,2,{early}\n1,X,5,{early}\n1,O,3,{last}"
        )
    };
    all_give(THREE, &[&[0, 3, 1, 4, 2]], &[&won("O", "O"), &won("", "first"), &won("0", "O")]);
    all_fail(
        THREE,
        &[
            (&won("", "X"), "line 6: the script says `x`"),
            (&won("X", "O"), "line 2: the script says `x`"),
        ],
    );
    all_fail(
        FOUR,
        &[
            ("game,ply,col\n1,1,4\n1,3,4", "line 3: this is move 3 of a game that has no move 2"),
            ("game,ply,col\n1,1,4\n1,1,4", "line 3: this game has move 1 already"),
            ("game,ply,col\n1,1,4\n1,x,4", "line 3: `x` is no move's number"),
            ("game,col\n1,4\n1,9", "line 3: there is no column 9"),
            ("game,col\n1,4\n1,44", "line 3: a row of this table has one move, and this one has 2"),
            ("game,col\n1,4\n1,\n1,4", "line 3: there are no clicks"),
            ("game,player,col\n1,1,4\n1,1,4", "line 3: click 2 is by `1`"),
            ("game,row,col\n1,1,4\n1,5,4", "line 3: click 2 lands on d2"),
            (
                "game,move,zug\n1,1,4\n1,2,4",
                "ambiguous whether `move` has the moves or their numbers",
            ),
        ],
    );
    all_fail(THREE, &[("game,column\n1,1\n1,2", "line 1: it is ambiguous which column")]);
}

#[test]
fn board_holes_and_winner_holes_have_tables_too() {
    let rules = BoardRules::new(8, 8, 5).unwrap();
    for (text, status) in [
        ("id,moves,status\n7,f5d6,1", Some(1)),
        ("moves,result\nf5,d6,=1", Some(1)),
        ("game_id,winner,game_moves\n7,-1,f5d6", None),
        ("game,square\n7,f5\n7,d6", None),
        ("[Result \"33-31\"]\n1. F5 D6", None),
    ] {
        let script = script::read_board_games(text.as_bytes(), &rules, Numbering::FromOne).unwrap();
        let read: Vec<_> =
            script.items.into_iter().map(|item| (item.value.clicks, item.value.status)).collect();
        assert_eq!(read, [(vec![37, 43], status)], "{text}");
    }

    let board = |text: &str| {
        let script = script::read_boards(text.as_bytes(), THREE).map_err(|error| error.line)?;
        Ok(script::board_line(&script.items[0].value))
    };
    for text in
        ["Winner;ID;Board\n1;7;111220000", "id,c1,c2,c3,c4,c5,c6,c7,c8,c9\n2,1,1,1,2,2,0,0,0,0"]
    {
        assert_eq!(board(text), Ok("111220000 1".into()), "{text}");
    }
    assert_eq!(board("winner,board\n2,111220000"), Err(2));
    assert_eq!(board("board,winner\nn/a,1\n111220000,1"), Err(2));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_reads_back_in_any_order_of_columns(
        order in Just(vec![0, 1, 2, 3, 4]).prop_shuffle(),
        delimiter in "[,;\t|]",
        quote in "\"?",
        seed: u64,
    ) {
        let played: Vec<_> = (0..3).map(|index| caddie::suite::random_game(FOUR, seed, index)).collect();
        let line = |fields: [&str; 5]| {
            order.iter().map(|&index: &usize| format!("{quote}{}{quote}", fields[index])).collect::<Vec<_>>().join(&delimiter) + "\n"
        };
        let mut by_game = line(["Game", "Length", "Moves", "Result", "Site"]);
        let mut by_move = line(["game_id", "ply", "column", "winner", "ms"]);
        for (id, clicks) in played.iter().enumerate() {
            let (id, result) = (id.to_string(), script::outcome_word(caddie::Referee::after(FOUR, clicks).outcome()));
            by_game += &line([&id, &clicks.len().to_string(), &script::clicks_text(FOUR, clicks), result, "7"]);
            for (ply, click) in clicks.iter().enumerate() {
                by_move += &line([&id, &ply.to_string(), &(click + 1).to_string(), result, "3"]);
            }
        }
        prop_assert_eq!(games(&by_game, FOUR), Ok(played.clone()));
        prop_assert_eq!(games(&by_move, FOUR), Ok(played));
    }
}
