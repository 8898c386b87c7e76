//! A board hole's page, as a player uses it, and as `check --browser` does.

use serde_json::{Value, json};

use crate::board_inputs::jars;
use crate::devtools::Tab;
use crate::entry_page::{fits_a_low_screen, focus_after, press, spoken};
use crate::support::Folder;
use crate::try_it::{self, verdict_on};

const SETTINGS: &str = "golf/jars/hole.toml";
const LEVELS: &str = "start = [\n    \"0 0 0\",\n    \"1, 12, 19\",\n]\n";

fn with_rust_entry(folder: Folder) -> Folder {
    folder.write("golf/jars/entries/mine.rs", folder.read("golf/jars/referee.rs"));
    folder
}

/// The page of a hole whose one entry is its referee.
fn open(settings: &str, referee: &str) -> (Folder, Tab) {
    let folder = Folder::with_holes(&[]);
    folder.write("golf/hole/hole.toml", format!("title = 'Hole'\nkind = 'board'\n{settings}"));
    folder.write("golf/hole/referee.rs", referee);
    folder.write("golf/hole/entries/mine.rs", referee);
    folder.run("pages hole/mine").exits(0).never_says("hard to tell");
    let mut tab = Tab::open(&folder.path("site/hole/mine.html"));
    tab.wait_for("document.querySelector('td')");
    (folder, tab)
}

fn marks(tab: &mut Tab) -> Value {
    tab.evaluate("[...B.querySelectorAll('td')].map(cell => cell.textContent).join()")
}

fn mouse(tab: &mut Tab, kind: &str, button: &str, x: f64) {
    let y = tab.evaluate("B.getBoundingClientRect().y + 20");
    let event = json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1});
    tab.call("Input.dispatchMouseEvent", event);
}

#[test]
fn the_browser_plays_each_start_input_and_roll() {
    let folder = with_rust_entry(jars());
    folder.write(
        "golf/jars/games/some.txt",
        "@1 a1/2 left b1/1\n@2 empty:b1 c1 =1\n@999999999 a1 left/2\n@1 b1",
    );
    folder.run("check --browser --scripted-only").exits(0).says("2 entries: 2 pass");

    // Now the page itself deals, and hides all but the last value.
    folder.edit(SETTINGS, LEVELS, &format!("marks = {:?}\n", ["?"; 19]));
    folder.write("golf/jars/games/some.txt", "@1 a1/2 left\n@7 empty:b1 c1/1\n@999999999 a1");
    folder.run("check --browser --scripted-only").exits(0).says("2 entries: 2 pass");

    // Only a browser gives this constant comparator the last word.
    let script = folder.read("golf/jars/entries/mine.js");
    let two_faced = script.replace("{i=c%7", "{if([1,2].sort(_=>-1)[0]>1&&c==9)c=2;i=c%7");
    folder.write("golf/jars/entries/mine.js", two_faced);
    let run = folder.run("check --browser --scripted-only jars/mine.js").exits(1);
    run.says("its page fails in a browser").says("c1/1");
}

#[test]
fn a_player_chooses_a_level_and_an_action_and_the_page_rolls() {
    let folder = with_rust_entry(jars());
    folder.edit(SETTINGS, "kind", "description = 'Fill **one** <jar>.'\nkind");
    folder.run("pages").exits(0);
    let mut tab = Tab::open(&folder.path("site/jars/mine.html"));
    tab.wait_for("document.querySelector('td')");
    assert!(tab.text("body").contains("Fill one <jar>."));
    assert_eq!(spoken(&mut tab, "radio"), ["Add", "Empty"]);
    let rolled = "new Set(Array.from({length: 99}, () => (R.click(), B.querySelector('td > *').click(), B.innerText.trim()))).size";
    assert_eq!(tab.evaluate(rolled), 3);

    tab.evaluate("C.focus()");
    press(&mut tab, "ArrowDown", json!({}));
    assert_eq!(marks(&mut tab), "1,12,19");
    press(&mut tab, "ArrowLeft", json!({}));
    assert_eq!(marks(&mut tab), "12,19,1");
    tab.click("td:nth-child(2) > *");
    assert_eq!(tab.text("[role=status] h1"), "Full");
    assert!(fits_a_low_screen(&mut tab));

    let first_cell = tab.evaluate("B.getBoundingClientRect().x + 40").as_f64().unwrap();
    for kind in ["mousePressed", "mouseReleased"] {
        mouse(&mut tab, kind, "right", first_cell);
    }
    assert_eq!(marks(&mut tab), ",20,1");
    tab.evaluate("B.querySelector('td:nth-child(2) > *').focus()");
    press(&mut tab, " ", json!({"modifiers": 8}));
    assert_eq!(marks(&mut tab), ",,1");
    tab.click("label:last-child");
    tab.click("td:last-child > *");
    assert_eq!(marks(&mut tab), ",,");
    tab.click("#R");
    assert_eq!(tab.evaluate("A.querySelector(':checked').parentNode.textContent"), "Add");
    // An arrow presses a button here, so Tab must reach each cell.
    assert_eq!(tab.evaluate("B.querySelectorAll('[tabindex]').length"), 0);

    // "Try it" knows the starts, the actions and the rolls too.
    let right = folder.read("golf/jars/entries/mine.js");
    tab.visit(&folder.path("site/jars/try/index.html"));
    assert!(!tab.text("#starts").contains("readable"));
    assert!(verdict_on(&mut tab, &right).starts_with("pass"));
    let wrong = right.replace("{i=c%7", "{if(c==18&&b[1]==17)c=0;i=c%7");
    assert!(verdict_on(&mut tab, &wrong).starts_with("wrong"));
    let script = tab.text("#account dd:last-child");
    assert!(script.starts_with('@') && script.ends_with(" empty:b1/2"), "{script}");
    assert_eq!(tab.text("#boards thead").split_whitespace().collect::<String>(), "abc");
    try_it::assert_replay_fails(&folder, "jars", &wrong, &script);
}

#[test]
fn a_hidden_value_shows_nowhere_and_a_second_move_is_told() {
    let settings = "rows = 1\ncolumns = 4\nstart = '1203'\nmarks = ['', '', '']\n\
        colours = ['#000', '#000', '#fff']\nendings = []\n\
        statuses = ['Red to move', 'Blue to move', 'Be the first to win']";
    let referee = "let mut s = 0; move |c: usize, b: &mut [usize; 4]| {
        if c > 1 && b[c] != 4 { b[c] = 4; s = (c - 2) * 2 } s }";
    let (_folder, mut tab) = open(settings, referee);
    let cells = "[...B.querySelectorAll('td')].map(cell => cell.outerHTML.replace(/column \\d| tabindex=\"-?\\d\"/g, ''))";
    let cells = tab.evaluate(cells);
    assert!(cells[0] == cells[1] && cells[2] == cells[3] && cells[0] != cells[2], "{cells}");
    let mut buttons = spoken(&mut tab, "button");
    buttons.retain(|said| said != "New game");
    assert_eq!(
        buttons,
        ["black Row 1, column 1", "black Row 1, column 2", "Row 1, column 3", "Row 1, column 4"]
    );

    press(&mut tab, "ArrowRight", json!({}));
    let ring = "(style => [style.outlineColor, style.boxShadow.split(')')[0]])(getComputedStyle(document.activeElement))";
    assert_eq!(tab.evaluate(ring), json!(["rgb(255, 255, 255)", "rgb(0, 0, 0"]));
    for (key, status) in [
        ("1", "Red to move"),
        ("3", "<b>Red to move again</b>"),
        ("1", "<b>Red to move again</b>"),
        ("4", "Be the first to win"),
    ] {
        press(&mut tab, key, json!({}));
        assert_eq!(tab.evaluate("S.innerHTML"), status);
    }
}

#[test]
fn arrows_and_swipes_press_directions_and_long_marks_fit_their_cells() {
    let settings = "rows = 1\ncolumns = 3\nstart = '1 2 255'\nhighest_value = 255\n\
        marks = ['1024', '<, >']\nstatuses = ['Turn']\nactions = []\nbuttons = ['East', 'WEST']";
    let (_folder, mut tab) =
        open(settings, "|c: usize, b: &mut [usize; 3]| { b.rotate_left(2 - c); 0 }");
    assert_eq!(spoken(&mut tab, "button"), ["East", "WEST", "New game"]);
    let fit = "[...B.querySelectorAll('td > *')].every(cell => cell.scrollWidth <= cell.clientHeight + 1)";
    assert_eq!(tab.evaluate(fit), true);

    for key in ["ArrowUp", "ArrowLeft"] {
        press(&mut tab, key, json!({}));
    }
    assert_eq!(marks(&mut tab), "<, >,255,1024");
    let left = tab.evaluate("B.getBoundingClientRect().x").as_f64().unwrap();
    mouse(&mut tab, "mousePressed", "left", left + 20.0);
    mouse(&mut tab, "mouseReleased", "left", left + 90.0);
    assert_eq!(marks(&mut tab), "1024,<, >,255");
}

/// A click turns its cell to 3, and hides a 2 among the 1s.
const DIGGING: [&str; 2] = [
    "rows = 2\ncolumns = 2\nstart = '11 11'\nstatuses = ['Dig']\nmarks = ['', '', '*']\n\
     colours = ['#999', '#999', '#f00']\nnames = ['earth', 'buried gold', 'a <pit>']",
    "// Dig *anywhere*, if 1 <2.\n// Gold appears.\n\n// No rule.\n\
     |c: usize, b: &mut [usize; 4]| { b[c] = 3; if b[3] == 1 { b[3] = 2 } 0 }",
];

#[test]
fn names_are_said_and_a_move_is_marked_but_neither_tells_a_hidden_value() {
    let (folder, mut tab) = open(DIGGING[0], DIGGING[1]);
    assert!(tab.text("body").contains("Grey is earth, * is a <pit>\n"));
    // Time stands still, so that no ring fades before it is seen.
    tab.call("Animation.setPlaybackRate", json!({"playbackRate": 0}));
    let ringed = "document.getAnimations().map(ring => ring.effect.target.title)";
    assert_eq!(tab.evaluate(ringed), json!([]));
    press(&mut tab, "2", json!({}));
    assert_eq!(tab.evaluate(ringed), json!(["Row 1, column 2"]));
    assert_eq!(tab.evaluate("V"), json!([1, 3, 1, 2]));
    let buttons = spoken(&mut tab, "button");
    for said in ["earth Row 1, column 1", "a <pit> Row 1, column 2", "earth Row 2, column 2"] {
        assert!(buttons.contains(&said.into()), "{said} in {buttons:?}");
    }
    assert!(!folder.read("site/hole/mine.html").contains("gold"));

    assert_eq!(focus_after(&mut tab, &["ArrowRight", "ArrowLeft", "Tab"]), "New game");
    press(&mut tab, "Tab", json!({"modifiers": 8}));
    assert_eq!(focus_after(&mut tab, &[]), "Row 1, column 1");
    assert_eq!(focus_after(&mut tab, &["ArrowDown", "ArrowLeft"]), "Row 2, column 1");
    assert_eq!(tab.evaluate("B.querySelectorAll('[tabindex=\"0\"]').length"), 1);

    // A golfer must know every value, and the rules.
    tab.visit(&folder.path("site/hole.hole.html"));
    let values = tab.evaluate("document.querySelector('.boards').textContent");
    assert_eq!(values, "01: earth2: buried gold*3: a <pit>");
    assert!(tab.text(".intro").contains("Dig anywhere, if 1 <2. Gold appears.\n\nPlayed on"));
}

#[test]
fn names_are_checked_and_are_no_part_of_the_rules() {
    let folder = Folder::with_new_board_hole();
    folder.run("explore lights").exits(0);
    let folder = folder.committed();
    let settings = folder.read("golf/lights/hole.toml");
    let with = |names: &str| folder.write("golf/lights/hole.toml", format!("{settings}{names}"));
    with("names = ['lit']");
    let named = folder.run("compare").exits(0).never_says("explore").never_says("rules");
    with("marks = ['*']");
    assert_eq!(named.stdout, folder.run("compare").stdout);

    with("names = [\"a\\nb\"]");
    folder.run("count").exits(2).says("hole.toml:8").says("up to 40 visible characters");
    with("highest_value = 1\nnames = ['lit', 'bright']");
    folder.run("count").exits(2).says("`names` has 2, and must have 1 to 1");
}

/// Sends a touch event, with a finger at each place.
fn touch(tab: &mut Tab, kind: &str, fingers: &[[f64; 2]]) {
    let point = |(id, [x, y]): (usize, &[f64; 2])| json!({"id": id, "x": x, "y": y});
    let points: Vec<_> = fingers.iter().enumerate().map(point).collect();
    tab.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
}

#[test]
fn only_a_whole_swipe_of_one_finger_plays_and_the_next_tap_counts() {
    let settings = "rows = 1\ncolumns = 3\nstart = '123'\nstatuses = ['Turn']\nactions = []\n\
        buttons = ['Left', 'Right']\nnames = ['ace']";
    let (_folder, mut tab) =
        open(settings, "|c: usize, b: &mut [usize; 3]| { b.rotate_left(1 + c); 0 }");
    assert_eq!(spoken(&mut tab, "image"), ["ace Row 1, column 1"]);
    tab.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true, "maxTouchPoints": 2}));
    let mut middle = |selector: &str| -> [f64; 2] {
        let script = format!(
            "(box => [box.x + box.width / 2, box.y + box.height / 2])(document.querySelector('{selector}').getBoundingClientRect())"
        );
        serde_json::from_value(tab.evaluate(&script)).unwrap()
    };
    let [left, right, title] = ["td", "td:last-child", "h3"].map(&mut middle);

    touch(&mut tab, "touchStart", &[left, right]);
    touch(&mut tab, "touchEnd", &[]);
    assert_eq!(marks(&mut tab), "1,2,3");
    touch(&mut tab, "touchStart", &[left]);
    touch(&mut tab, "touchCancel", &[]);
    touch(&mut tab, "touchStart", &[title]);
    touch(&mut tab, "touchEnd", &[]);
    assert_eq!(marks(&mut tab), "1,2,3");

    // Whether a fling swallows a tap depends on the clock, but a move that the page keeps starts none.
    tab.evaluate("addEventListener('touchmove', move => window.kept = [move.defaultPrevented])");
    touch(&mut tab, "touchStart", &[left]);
    touch(&mut tab, "touchMove", &[right]);
    touch(&mut tab, "touchEnd", &[]);
    assert_eq!(tab.wait_for("window.kept"), json!([true]));
    assert_eq!(marks(&mut tab), "3,1,2");
}
