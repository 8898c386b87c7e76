//! A draft on a "Try it" page: where it starts from, how it is kept, and how it is entered.

use serde_json::{Value, json};

use crate::devtools::Tab;
use crate::support::Folder;
use crate::try_it::{open, verdict_on};

const PAGE: &str = "site/tiny/try/index.html";
const RIGHT: &str = "b=[];p=w=0;c=>!w&&!b[c]&&[c,(b[c]=p++%2+1)-1,w=/(\\d),\\1,\\1/.test(b)]";

fn name_it(tab: &mut Tab, name: &str) {
    tab.evaluate("(field => (field.focus(), field.select()))(document.querySelector('#name'))");
    tab.call("Input.insertText", json!({"text": name}));
}

/// The draft and its name.
fn form(tab: &mut Tab) -> Value {
    tab.evaluate("['#source', '#name'].map(field => document.querySelector(field).value)")
}

fn start_from(tab: &mut Tab, words: &str) {
    let option = format!("[...starts.options].find(option => option.text.includes({words:?}))");
    tab.evaluate(&format!("{option}.selected = true, starts.dispatchEvent(new Event('change'))"));
}

/// The link's address, and then the values of its query.
fn link(tab: &mut Tab) -> Value {
    let parts = "url => [url.origin + url.pathname, ...url.searchParams.values()]";
    tab.evaluate(&format!(
        "enter.checkVisibility() && enter.href ? ({parts})(new URL(enter.href)) : null"
    ))
}

#[test]
fn a_draft_is_counted_placed_and_entered() {
    let (folder, record) = (Folder::with_tiny_hole(), format!("{RIGHT};;"));
    let mut tab = open(&folder, "tiny", Some(&record));
    assert!(tab.text("#starts").contains("readable.js"));
    start_from(&mut tab, "the record");
    tab.wait_for("verdict.dataset.verdict == 'pass'");
    assert_eq!(form(&mut tab), json!([record, "record"]));
    assert!(tab.text("#advice").contains("a copy earns nothing") && link(&mut tab).is_null());

    assert!(verdict_on(&mut tab, RIGHT).starts_with("pass"));
    assert_eq!(tab.text("#place"), "At this size it would take 1st place of 1.");
    assert_eq!(
        link(&mut tab),
        json!(["https://github.com/club/golf/edit/main/golf/tiny/entries/record.js"])
    );
    tab.evaluate("navigator.clipboard.writeText = async text => { window.copied = text }");
    tab.click("#copy");
    assert_eq!(tab.wait_for("window.copied"), format!("{RIGHT}\n"));

    let mine = format!("/*&+😀#*/{record}");
    assert!(verdict_on(&mut tab, &mine).starts_with("pass"));
    assert!(tab.text("#advice").contains("only a shorter version") && link(&mut tab).is_null());
    assert_eq!(
        tab.text("#size"),
        "78 characters, 81 bytes. The record is 70 characters, 70 bytes: yours is 8 characters longer."
    );
    name_it(&mut tab, "long");
    assert_eq!(tab.text("#place"), "At this size it would take 2nd place of 2.");
    assert_eq!(
        link(&mut tab),
        json!([
            "https://github.com/club/golf/new/main",
            "golf/tiny/entries/long.js",
            format!("{mine}\n")
        ])
    );
    assert!(tab.text("body").contains("has the last word"));
}

#[test]
fn no_draft_is_lost_to_a_reload_another_tab_or_a_new_start() {
    let folder = Folder::with_tiny_hole();
    let mut tab = open(&folder, "tiny", None);
    verdict_on(&mut tab, RIGHT);
    name_it(&mut tab, "first");
    let first = tab.open_another(&folder.path(PAGE));
    assert_eq!(form(&mut tab), json!([RIGHT, "first"]));
    verdict_on(&mut tab, "c=>0");

    tab.go_back_to(first);
    tab.reload();
    assert_eq!(form(&mut tab), json!([RIGHT, "first"]));
    assert!(tab.text("#verdict").contains("Press Judge"));
    tab.wait_for("starts.innerText.includes('(4 characters')");
    start_from(&mut tab, "(4 characters");
    assert_eq!(form(&mut tab)[0], "c=>0");
    start_from(&mut tab, "your draft first");
    assert_eq!(form(&mut tab)[0], RIGHT);
}

#[test]
fn the_link_names_the_default_branch_and_is_only_for_github() {
    let folder = Folder::with_tiny_hole();
    folder.write("golf/course.toml", "repository = 'https://github.com/club/golf'");
    folder.git("init");
    folder.commit("Start");
    let page = || {
        folder.run("pages").exits(0);
        folder.read(PAGE)
    };
    folder.git("branch -m trunk");
    assert!(page().contains("/golf/new/trunk?"));

    folder.git("remote add origin ../elsewhere");
    folder.git("update-ref refs/remotes/origin/club/golf HEAD");
    folder.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/club/golf");
    assert!(page().contains("/golf/edit/club/golf/golf/tiny/"));

    folder.write("golf/course.toml", "repository = 'https://git.example/club/golf'");
    let page = page();
    assert!(page.contains("href=\"https://git.example/club/golf\""));
    assert!(!page.contains("/new/") && !page.contains("Enter it on GitHub"));
}
