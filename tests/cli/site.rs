//! The site's index, in a browser, for a busy course.

use std::fs;

use serde_json::json;

use crate::devtools::Tab;
use crate::support::{Folder, fixture_text};

const ENTRIES: &str = "golf/tic-tac-toe-winner/entries";

fn right_entry() -> String {
    fixture_text("javascript/tic-tac-toe-winner.js").trim_end().into()
}

/// 25 entries with long names and ties, one that fails, one that is refused, and an empty hole.
fn busy_course() -> Folder {
    let folder = Folder::with_holes(&["tic-tac-toe-winner", "connect-four"]);
    fs::remove_dir_all(folder.path("golf/connect-four/entries")).unwrap();
    folder.write("golf/course.toml", "title = 'Friday <club>'\ndescription = 'We *golf*.'\nrepository = 'https://github.com/club/golf'");
    let folder = folder.committed();
    for index in 0..20 {
        let name = format!("{ENTRIES}/{}{index}.js", "averylongnamewithnobreak".repeat(3));
        folder.write(name, right_entry() + &" ".repeat(index / 2 * 900));
    }
    folder.write(format!("{ENTRIES}/broken.js"), "c=>0");
    folder.write(format!("{ENTRIES}/binary.js"), [0xff]);
    folder.commit("Crowd");
    folder.run("pages").exits(1);
    folder
}

/// A script that lists what cannot be seen or read.
const FAULTS: &str = "(() => {
    const faults = [];
    const isWithin = (inner, outer) => ['left', 'top'].every(side => inner[side] >= outer[side] - 1)
        && ['right', 'bottom'].every(side => inner[side] <= outer[side] + 1);
    for (const details of document.querySelectorAll('details')) details.open = true;
    if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways');
    for (const part of document.querySelectorAll('.leaderboard :is(.name, .score, .button), .legend li')) {
        const box = part.getBoundingClientRect();
        if (!box.width || !isWithin(box, part.closest('section').getBoundingClientRect())) faults.push(part.innerText);
    }
    for (const text of document.querySelectorAll('figure text')) {
        const box = text.getBoundingClientRect();
        if (box.height < 12 || !isWithin(box, text.closest('svg').getBoundingClientRect())) faults.push(text.textContent);
    }
    return faults;
})()";

#[test]
fn a_busy_course_can_be_read_at_every_width() {
    let folder = busy_course();
    let mut tab = Tab::open(&folder.path("site/index.html"));
    assert_eq!(tab.text("h1"), "Friday <club>");
    assert!(tab.text("#connect-four").contains("Be the first"));
    assert!(tab.text("#connect-four").contains("git clone https://github.com/club/golf"));
    assert_eq!(tab.evaluate("document.querySelectorAll('figure').length"), 2);

    let failing = "[...document.querySelectorAll('tr.failing')].map(row => row.querySelector('.score').innerText)";
    assert_eq!(tab.evaluate(failing), json!(["", "4"]));
    tab.click("a[href$='/broken.js'][href^='#']");
    tab.wait_for("document.getElementById('tic-tac-toe-winner/broken.js').parentNode.open");
    assert!(
        tab.text("[id='tic-tac-toe-winner/broken.js']")
            .contains("caddie replay tic-tac-toe-winner/broken.js")
    );

    for width in [360, 640, 768, 1280] {
        for scheme in ["light", "dark"] {
            tab.emulate(width, "prefers-color-scheme", scheme);
            assert_eq!(tab.evaluate(FAULTS), json!([]), "at {width} px");
        }
    }
}

#[test]
fn source_copies_back_exactly_and_can_be_downloaded() {
    let folder = Folder::with_holes(&["tic-tac-toe-winner"]);
    let source = format!("\n/*\x01\t\r \x1b\x7f\u{85}\u{202e}\u{2028}&lt;  */{}", right_entry());
    folder.write(format!("{ENTRIES}/raw.js"), format!("{source}\r\n"));
    folder.run("pages tic-tac-toe-winner/raw.js").exits(0);
    assert_eq!(
        folder.read("site/tic-tac-toe-winner/raw.js"),
        folder.read(&format!("{ENTRIES}/raw.js"))
    );

    let mut tab = Tab::open(&folder.path("site/index.html"));
    tab.click("td a");
    tab.wait_for("document.querySelector('.source').closest('details').open");
    let copied =
        "getSelection().selectAllChildren(document.querySelector('.source')), `${getSelection()}`";
    assert_eq!(tab.evaluate(copied), source);
    assert_eq!(
        tab.evaluate("document.querySelector('[download]').getAttribute('href')"),
        "tic-tac-toe-winner/raw.js"
    );
}
