//! `caddie check --page` on pages that keep none of caddie's conventions.

use crate::support::{Folder, Run, fixture};

fn judge(page: &str, flags: &[&str]) -> Run {
    run(&Folder::with_holes(&["tic-tac-toe"]), &fixture("pages").join(page), flags)
}

fn run(folder: &Folder, page: &std::path::Path, flags: &[&str]) -> Run {
    Run::of(folder.command("check --hole tic-tac-toe --page").arg(page).args(flags))
}

/// Judges a page of nine `cell`s in columns, on which `paint` shows the piece of player `p`, 1 or 2,
/// in the cell `c`, and `tell` tells of a win.
fn judge_made(cell: &str, paint: &str, tell: &str, flags: &[&str]) -> Run {
    let column = format!("<div style='float:left;width:60px'>{}</div>", cell.repeat(3));
    let page = format!(
        "<style>.c{{display:block;width:50px;height:50px}}.p1::after{{content:'x'}}.p2::after{{content:'o'}}</style>\
        <p id=s>Next: X</p>{}<script>let b=[],n=0,w,all=document.querySelectorAll('.c');\
        all.forEach((c,i)=>c.onclick=()=>{{if(w||b[i])return;let p=b[i]=n++%2+1;{paint};s.textContent='Next: '+' OX'[p];\
        if(w='012 345 678 036 147 258 048 246'.split(' ').find(l=>[...l].every(k=>b[k]==p))){{{tell}}}}})</script>",
        column.repeat(3)
    );
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    folder.write("index.html", page);
    run(&folder, "index.html".as_ref(), flags)
}

const DIV: &str = "<div class=c></div>";
const MARK: &str = "c.textContent=' XO'[p]";
const LOG: &str = "console.log('WINNER!')";

#[test]
fn right_pages_pass_however_they_are_built() {
    for page in ["iframe", "raf", "cookie", "json", "correct-text-marks"] {
        judge(&format!("{page}.html"), &["--shard", "1/3"]).exits(0);
    }
}

#[test]
fn each_way_to_show_a_piece_is_learnt() {
    for (cell, paint) in [
        (DIV, "c.style.background=p<2?'navy':'pink'"),
        (
            DIV,
            "c.append(Object.assign(document.createElement('i'),{style:'color:'+(p<2?'red':'blue')}))",
        ),
        (DIV, "c.classList.add('p'+p)"),
        (DIV, "requestAnimationFrame(()=>c.textContent=p)"),
        ("<input class=c type=button>", "c.value=' XO'[p];c.disabled=true"),
    ] {
        judge_made(cell, paint, LOG, &["--cells", ".c", "--scripted-only"]).exits(0);
    }
}

#[test]
fn a_winning_line_may_be_lit_up() {
    let light_up = format!("for(k of w)all[k].style.background='gold';{LOG}");
    judge_made(DIV, "c.style.background=p<2?'navy':'pink'", &light_up, &["--cells", ".c"]).exits(0);
}

#[test]
fn a_win_may_be_logged_alerted_or_shown() {
    judge("correct-alert-win.html", &["--win", "WINNER", "--shard", "1/3"]).exits(0);
    for tell in
        ["console.log('player',p,'has won')", "s.innerHTML='<b>'+p+'</b> has won';alert('has won')"]
    {
        judge_made(DIV, MARK, tell, &["--cells", ".c", "--win", "has won", "--shard", "1/3"])
            .exits(0);
    }
}

#[test]
fn a_click_lands_on_what_covers_its_cell() {
    judge("covered-at-the-end.html", &["--shard", "1/3"]).exits(0);
}

#[test]
fn a_pieces_own_mark_is_no_news_of_a_win() {
    judge("win-is-the-mark.html", &["--win", "^[XO]$", "--shard", "1/3"]).exits(0);
    let tell = "s.textContent=' XO'[p]";
    judge_made(DIV, MARK, tell, &["--cells", ".c", "--win", "^[XO]$", "--scripted-only"]).exits(0);
}

#[test]
fn a_page_that_clears_its_board_after_a_win_is_told_so() {
    let clear = format!("{LOG};all.forEach(c=>c.textContent='');b=[];n=w=0");
    judge_made(DIV, MARK, &clear, &["--cells", ".c", "--scripted-only"])
        .exits(1)
        .says("clears its board after a win");
}

#[test]
fn a_page_with_its_own_conventions_can_still_be_wrong() {
    let misses_a_line = "if(w!='246')s.textContent='won'";
    judge_made(DIV, MARK, misses_a_line, &["--cells", ".c", "--win", "won"])
        .exits(1)
        .says("misses a win");
    judge_made(DIV, &format!("{MARK};if(n==6)n++"), LOG, &["--cells", ".c"])
        .exits(1)
        .says("wrong player");
}

#[test]
fn a_page_that_cannot_be_read_is_not_wrong() {
    judge("missing-script.html", &[]).exits(2).says("fails to load build/play.js");
    judge("correct-alert-win.html", &[]).exits(2).says("alerts `WINNER!`").says("--win PATTERN");
    judge("correct-alert-win.html", &["--win", "draw"]).exits(2).says("--win does not match");
    judge("plain.html", &["--win", "("]).exits(2).says("no regular expression");
    judge_made(DIV, MARK, LOG, &[]).exits(2).says("has no <table>").says("--cells SELECTOR");
    judge_made(DIV, MARK, LOG, &["--cells", "div"]).exits(2).says("finds 12 elements");
    judge_made(DIV, MARK, LOG, &["--cells", "["]).exits(2).says("no CSS selector");
    judge_made(DIV, "", LOG, &["--cells", ".c"])
        .exits(2)
        .says("click 1 changes no cell, and shows `Next: O`");
    judge_made(DIV, MARK, "s.textContent='Victory'", &["--cells", ".c"])
        .exits(2)
        .says("shows `Victory`");
}

#[test]
fn each_file_that_a_page_loads_is_listed_and_counted() {
    let entry = judge("json.html", &["--scripted-only", "--format", "json"]).exits(0).entry("json");
    let files = entry["files"].as_array().unwrap();
    assert_eq!(
        files.iter().map(|file| &file["path"]).collect::<Vec<_>>(),
        ["json.html", "game.js", "x.json"]
    );
    assert_eq!([&entry["bytes"], &entry["total_bytes"]], [136, 136 + 506 + 7]);
    judge("json.html", &["--scripted-only"]).exits(0).says("game.js").says("total");
}
