//! Loading a page in a tab, clicking on it, and seeing what happens.

use std::mem;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use caddie::{Fault, Rules};
use serde_json::{Value, json};

use super::address::Address;
use super::chromium::Chromium;
use crate::course::settings::Rgb;
use crate::support::text;

/// How long a page may take to load, or to answer a click.
const TIMEOUT: Duration = Duration::from_secs(10);

/// A click on the table that is on no cell.
pub const BETWEEN_CELLS: isize = -1;

/// How the page looks after a step.
pub struct PageState {
    /// Each cell's player by its colour, counted from 1, or 0.
    pub cells: Vec<u8>,
    /// How often the page has logged `WINNER!` since the last state.
    pub winner_logs: usize,
    pub status: String,
}

pub struct Tab {
    program: PathBuf,
    /// Started when it is needed, and again after a page has hung.
    chromium: Option<Chromium>,
    /// The driver's world in the page that is loaded.
    world: Value,
    winner_logs: usize,
}

impl Tab {
    pub fn new(program: PathBuf) -> Self {
        Self { program, chromium: None, world: Value::Null, winner_logs: 0 }
    }

    fn chromium(&mut self) -> Result<&mut Chromium, Fault> {
        match &mut self.chromium {
            Some(chromium) => Ok(chromium),
            empty => {
                let mut chromium = Chromium::start(&self.program)?;
                for domain in ["Page", "Runtime", "Inspector", "Fetch"] {
                    chromium.call(&format!("{domain}.enable"), json!({}))?;
                }
                chromium.call(
                    "Runtime.addBinding",
                    json!({ "name": "report", "executionContextName": "caddie" }),
                )?;
                // A page that saves its game must still start each one afresh.
                let forget = "try{localStorage.clear();sessionStorage.clear()}catch{}";
                chromium.call(
                    "Page.addScriptToEvaluateOnNewDocument",
                    json!({ "source": forget, "worldName": "caddie" }),
                )?;
                Ok(empty.insert(chromium))
            }
        }
    }

    /// Loads the page afresh.
    pub fn load(&mut self, address: &Address) -> Result<(), Fault> {
        self.chromium()?.send("Page.navigate", json!({ "url": address.url }))?;
        self.wait(address, &mut Vec::new(), |message| message["method"] == "Page.loadEventFired")?;
        self.winner_logs = 0;
        Ok(())
    }

    /// Clicks the cells of each step, and adds a state after each.
    pub fn drive(
        &mut self,
        address: &Address,
        rules: Rules,
        colours: &[Rgb],
        steps: &[Vec<isize>],
        states: &mut Vec<PageState>,
    ) -> Result<(), Fault> {
        let colours: Vec<_> = colours
            .iter()
            .map(|[red, green, blue]| format!("rgb({red}, {green}, {blue})"))
            .collect();
        let arguments = json!([rules.rows(), rules.columns(), steps, colours]);
        let expression = format!(
            "{}drive(report, ...{arguments})",
            include_str!("../../assets/browser/driver.js")
        );
        let parameters =
            json!({ "expression": expression, "contextId": self.world, "awaitPromise": true });
        let id = self.chromium()?.send("Runtime.evaluate", parameters)?;
        let reply = self.wait(address, states, |message| message["id"] == id)?;
        match reply["result"]["result"]["value"].as_str() {
            Some("") => Ok(()),
            Some(complaint) => Err(Fault::Garbled(complaint.into())),
            None => Err(Fault::Garbled("goes to another page in mid-game".into())),
        }
    }

    /// Deals with the browser's events until `is_awaited` holds for one. If the page throws, the
    /// states stop there, but the wait goes on, so that nothing of it is left for the next game.
    fn wait(
        &mut self,
        address: &Address,
        states: &mut Vec<PageState>,
        is_awaited: impl Fn(&Value) -> bool,
    ) -> Result<Value, Fault> {
        let mut deadline = Instant::now() + TIMEOUT;
        let mut fault = None;
        loop {
            let message = self.chromium()?.receive(deadline)?;
            let Some(message) =
                message.filter(|message| message["method"] != "Inspector.targetCrashed")
            else {
                self.chromium = None;
                let seconds = TIMEOUT.as_secs();
                return Err(fault.unwrap_or(Fault::Limit(format!(
                    "hangs or crashes: the page gave no answer within {seconds} s"
                ))));
            };
            if is_awaited(&message) {
                return fault.map_or(Ok(message), Err);
            }
            let details = &message["params"];
            match message["method"].as_str().unwrap_or_default() {
                "Runtime.executionContextCreated" if details["context"]["name"] == "caddie" => {
                    self.world = details["context"]["id"].clone();
                }
                "Runtime.bindingCalled" => {
                    deadline = Instant::now() + TIMEOUT;
                    let state = self.state(details["payload"].as_str().unwrap_or_default());
                    states.extend(fault.is_none().then_some(state));
                }
                "Runtime.consoleAPICalled" => {
                    self.winner_logs += usize::from(details["args"][0]["value"] == "WINNER!")
                }
                "Runtime.exceptionThrown" => {
                    fault = fault.or(Some(thrown(&details["exceptionDetails"])))
                }
                "Page.javascriptDialogOpening" => drop(
                    self.chromium()?
                        .send("Page.handleJavaScriptDialog", json!({ "accept": true }))?,
                ),
                "Fetch.requestPaused" => {
                    let (method, parameters) = address.answer(details).unwrap_or_else(|| {
                        fault.get_or_insert(Fault::Refused("makes a request, and a page must be self-contained".into()));
                        ("Fetch.failRequest", json!({ "requestId": details["requestId"], "errorReason": "BlockedByClient" }))
                    });
                    self.chromium()?.send(method, parameters)?;
                }
                _ => {}
            }
        }
    }

    fn state(&mut self, report: &str) -> PageState {
        let (cells, status) = report.split_once(' ').unwrap_or_default();
        PageState {
            cells: cells.bytes().map(|digit| digit.wrapping_sub(b'0')).collect(),
            winner_logs: mem::take(&mut self.winner_logs),
            status: status.into(),
        }
    }
}

fn thrown(details: &Value) -> Fault {
    let exception = &details["exception"];
    let words = [&exception["description"], &exception["value"], &details["text"]]
        .into_iter()
        .find_map(Value::as_str);
    let words =
        text::clipped(words.and_then(|words| words.lines().next()).unwrap_or_default(), 300);
    let file = details["url"].as_str().and_then(|url| url.rsplit('/').next());
    let place = file
        .zip(details["lineNumber"].as_u64())
        .map(|(file, line)| format!(" at {file}:{}", line + 1));
    Fault::Panic(format!("throws{}: {words}", place.unwrap_or_default()))
}
