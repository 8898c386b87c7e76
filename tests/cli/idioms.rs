//! Golfers' idioms, in both engines that an entry must work in. The table is a fixture.

use serde_json::{Value, json};

use crate::support::{Folder, Run, fixture_text};
use crate::try_it;

/// An entry that throws an idiom's value on its first click.
struct Idiom {
    source: String,
    in_quickjs: String,
    in_chromium: String,
}

fn idioms() -> Vec<Idiom> {
    let idiom = |row: &str| {
        let parts: Vec<_> = row.split(" ⇒ ").collect();
        let code = parts[0].replace('⏎', "\n").replace('␀', "\0");
        let (statements, expression) = code.rsplit_once(" ; ").unwrap_or(("", &code));
        Idiom {
            source: format!("{statements};_=>{{throw JSON.stringify({expression})}}"),
            in_quickjs: parts[1].into(),
            in_chromium: parts[parts.len() - 1].into(),
        }
    };
    let table = fixture_text("javascript/idioms.txt");
    table.lines().filter(|row| !row.is_empty() && !row.starts_with('#')).map(idiom).collect()
}

/// A verdict and its message, as the table writes them.
fn value_of(failure: &Value) -> &str {
    let message = failure["message"].as_str().unwrap();
    let error = message.split([' ', ':']).find(|word| word.ends_with("Error"));
    match failure["verdict"].as_str().unwrap() {
        "limit" => "limit",
        _ => error.unwrap_or(message.trim_start_matches("throws: ")),
    }
}

#[test]
fn each_has_its_value_in_quickjs() {
    let (folder, idioms) = (Folder::with_holes(&["tic-tac-toe"]), idioms());
    let mut check = folder.command("check --scripted-only --format json --hole tic-tac-toe");
    for (index, idiom) in idioms.iter().enumerate() {
        folder.write(format!("{index}.js"), &idiom.source);
        check.arg(format!("{index}.js"));
    }
    let run = Run::of(&mut check);
    for (index, idiom) in idioms.iter().enumerate() {
        let entry = run.entry(&format!("{index}.js"));
        assert_eq!(value_of(&entry), idiom.in_quickjs, "{}", idiom.source);
    }
}

#[test]
fn each_has_its_value_in_the_worker_of_a_page() {
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    let mut tab = try_it::open(&folder, "tic-tac-toe", None);
    for idiom in idioms() {
        // The last runner is kept meanwhile, so that the browser keeps the frames' process.
        let fault = tab.evaluate(&format!(
            "(async runner => {{
                const [outcome] = await runner.play([{{ numbers: [0] }}]);
                window.last?.stop();
                window.last = runner;
                return outcome.fault;
            }})(new ScriptRunner({}))",
            json!(idiom.source)
        ));
        assert_eq!(value_of(&fault), idiom.in_chromium, "{}", idiom.source);
    }
}
