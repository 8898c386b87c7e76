//! That a JavaScript entry reaches neither the page that runs it, nor its storage, nor the network.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::json;

use crate::devtools::Tab;
use crate::support::{Folder, fixture_text};
use crate::try_it;

/// A server on loopback that lets any page read it: its address, and the first line of each request.
fn serve() -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            if head.first().is_some_and(|first| sender.send(first.clone()).is_err()) {
                break;
            }
            let reply = "HTTP/1.0 200 OK\r\nAccess-Control-Allow-Origin: *\r\nContent-Type: text/javascript\r\n\r\n";
            stream.write_all(reply.as_bytes()).ok();
        }
    });
    (address, requests)
}

/// An entry finds no `fetch`, but that is not what keeps it in. So this starts a worker as the page
/// does, with all of a browser's globals left in place.
fn assert_the_browser_keeps_a_worker_in(tab: &mut Tab, server: &str) {
    let script = fixture_text("javascript/tries-every-way-out.js").replace("SERVER", server);
    let found = tab.evaluate(&format!("isolate({}).ask(0)", json!(script)));
    assert_eq!(found, json!({"origin": "null", "open": ["arithmetic"]}));
}

#[test]
fn an_entry_is_kept_in_on_its_page_and_on_try_it() {
    let (server, requests) = serve();
    let entry = fixture_text("javascript/reaches-its-page-tic-tac-toe.js")
        .replace("127.0.0.1:8000", &server)
        .replace("2e5", "0");
    // `import()` needs no global. A winner hole has the shortest suite, so its function comes last.
    let right = fixture_text("javascript/tic-tac-toe-winner.js");
    let entry = format!("import('http://{server}/import').catch(_=>0);{entry};{right}");
    let folder = Folder::with_holes(&["tic-tac-toe-winner"]);
    let mut tab = try_it::open(&folder, "tic-tac-toe-winner", Some(&entry));

    assert!(try_it::verdict_on(&mut tab, &entry).starts_with("pass"));
    assert_the_browser_keeps_a_worker_in(&mut tab, &server);
    assert!(tab.evaluate("document.title").as_str().unwrap().starts_with("Try "));

    tab.visit(&folder.path("site/tic-tac-toe-winner/record.js.html"));
    tab.click("td > *");
    tab.wait_for("document.querySelector('td').innerText == 'X'");
    assert_the_browser_keeps_a_worker_in(&mut tab, &server);
    assert_eq!(tab.evaluate("document.title"), "Who won at tic-tac-toe?: record.js");

    // The page itself can reach the server, and is the first to do so.
    tab.evaluate(&format!("fetch('http://{server}/from-page').then(_ => 0)"));
    assert_eq!(requests.try_iter().collect::<Vec<_>>(), ["GET /from-page HTTP/1.1"]);
}
