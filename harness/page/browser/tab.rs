//! Loading a page in a tab, clicking on it, and seeing what happens.

use std::mem;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use caddie::Fault;
use serde::Deserialize;
use serde_json::json;

use super::address;
use super::address::Address;
use super::chromium::Chromium;
use super::protocol::{Call, Event, Exception, Incoming, RemoteObject, Reply};
use crate::course::kinds::Shape;
use crate::course::theme::Rgb;
use crate::support::text;

/// How long a page may take to load, or to answer a click.
const TIMEOUT: Duration = Duration::from_secs(10);

/// A click on the table that is on no cell.
pub const BETWEEN_CELLS: isize = -1;

/// The name of the driver's world, where the page's globals cannot get in its way.
const WORLD: &str = "caddie";

/// How the page looks after a step.
#[derive(Deserialize)]
pub struct PageState {
    /// Each cell's player by its colour, counted from 1, or 0.
    pub cells: Vec<u8>,
    /// How often the page has logged `WINNER!` since the last state.
    #[serde(skip)]
    pub winner_logs: usize,
    pub status: String,
}

pub struct Tab {
    /// The browsers to try, in order.
    programs: Vec<PathBuf>,
    /// Started when it is needed, and again after a page has hung.
    chromium: Option<Chromium>,
    /// The driver's world in the page that is loaded.
    world: Option<u64>,
    winner_logs: usize,
}

impl Tab {
    pub fn new(programs: Vec<PathBuf>) -> Self {
        Self { programs, chromium: None, world: None, winner_logs: 0 }
    }

    fn chromium(&mut self) -> Result<&mut Chromium, Fault> {
        match &mut self.chromium {
            Some(chromium) => Ok(chromium),
            empty => {
                let mut chromium = Chromium::start_any(&self.programs)?;
                // A page that saves its game must still start each one afresh.
                let forget = "try{localStorage.clear();sessionStorage.clear()}catch{}";
                for call in [
                    Call::EnablePage {},
                    Call::EnableRuntime {},
                    Call::EnableInspector {},
                    Call::EnableFetch {},
                    Call::AddBinding { name: "report", execution_context_name: WORLD },
                    Call::AddStartScript { source: forget, world_name: WORLD },
                ] {
                    chromium.call(&call)?;
                }
                Ok(empty.insert(chromium))
            }
        }
    }

    /// Loads the page afresh.
    pub fn load(&mut self, address: &Address) -> Result<(), Fault> {
        let id = self.chromium()?.send(&Call::Navigate { url: &address.url })?;
        self.wait(address, &mut Vec::new(), Awaited::Load(id))?;
        self.winner_logs = 0;
        Ok(())
    }

    /// Clicks the cells of each step, and adds a state after each.
    pub fn drive(
        &mut self,
        address: &Address,
        shape: Shape,
        colours: &[Rgb],
        steps: &[Vec<isize>],
        states: &mut Vec<PageState>,
    ) -> Result<(), Fault> {
        let colours: Vec<_> = colours
            .iter()
            .map(|Rgb([red, green, blue])| format!("rgb({red}, {green}, {blue})"))
            .collect();
        let arguments = json!([shape.rows, shape.columns, steps, colours]);
        let expression = format!(
            "{}drive(report, ...{arguments})",
            include_str!("../../assets/browser/driver.js")
        );
        let call =
            Call::Evaluate { expression: &expression, context_id: self.world, await_promise: true };
        let id = self.chromium()?.send(&call)?;
        match self.wait(address, states, Awaited::Reply(id))?.result.value.as_str() {
            Some("") => Ok(()),
            Some(complaint) => Err(Fault::Garbled(complaint.into())),
            None => Err(Fault::Garbled("goes to another page in mid-game".into())),
        }
    }

    /// Deals with the browser's events until the awaited message. If the page throws, the states
    /// stop there, but the wait goes on, so that nothing of it is left for the next game.
    fn wait(
        &mut self,
        address: &Address,
        states: &mut Vec<PageState>,
        awaited: Awaited,
    ) -> Result<Reply, Fault> {
        let mut deadline = Instant::now() + TIMEOUT;
        let mut fault = None;
        loop {
            let event = match self.chromium()?.receive(deadline)? {
                None | Some(Incoming::Event(Event::Crashed {})) => {
                    self.chromium = None;
                    return Err(fault.unwrap_or_else(hung));
                }
                Some(Incoming::Reply { id, result }) if awaited == Awaited::Reply(id) => {
                    return fault.map_or(Ok(result.unwrap_or_default()), Err);
                }
                Some(Incoming::Reply { id, result }) if awaited == Awaited::Load(id) => {
                    check_navigation(result)?;
                    continue;
                }
                Some(Incoming::Reply { .. }) => continue,
                Some(Incoming::Event(event)) => event,
            };
            match event {
                Event::Loaded {} if matches!(awaited, Awaited::Load(_)) => {
                    return fault.map_or(Ok(Reply::default()), Err);
                }
                Event::ContextCreated { context } if context.name == WORLD => {
                    self.world = Some(context.id)
                }
                Event::BindingCalled { payload } => {
                    deadline = Instant::now() + TIMEOUT;
                    let winner_logs = mem::take(&mut self.winner_logs);
                    if let (None, Ok(state)) = (&fault, serde_json::from_str(&payload)) {
                        states.push(PageState { winner_logs, ..state });
                    }
                }
                Event::Logged { args }
                    if args.first().is_some_and(|first| first.value == "WINNER!") =>
                {
                    self.winner_logs += 1;
                }
                Event::Thrown { exception_details } => {
                    fault.get_or_insert_with(|| thrown(&exception_details));
                }
                Event::DialogOpened {} => {
                    self.chromium()?.send(&Call::CloseDialog { accept: true })?;
                }
                Event::Requested { request_id, request } => {
                    let answer = address.answer(&request_id, &request.url);
                    if answer.is_none() {
                        let cause = "makes a request, and a page must be self-contained";
                        fault.get_or_insert(Fault::Refused(cause.into()));
                    }
                    self.chromium()?.send(&answer.unwrap_or(address::blocked(&request_id)))?;
                }
                _ => {}
            }
        }
    }
}

#[derive(PartialEq)]
enum Awaited {
    /// The end of the navigation that the call with this `id` began.
    Load(u64),
    Reply(u64),
}

/// caddie serves the page itself, so a navigation that fails is no fault of the page's.
fn check_navigation(reply: Option<Reply>) -> Result<(), Fault> {
    let cause = match reply {
        Some(Reply { error_text: Some(cause), .. }) if !cause.is_empty() => cause,
        Some(_) => return Ok(()),
        None => "it refuses to".into(),
    };
    Err(Fault::Lost(format!(
        "the browser cannot open the page: {cause}\ncheck its policies, or set CADDIE_BROWSER to another"
    )))
}

fn hung() -> Fault {
    let seconds = TIMEOUT.as_secs();
    Fault::Limit(format!("hangs or crashes: the page gave no answer within {seconds} s"))
}

fn thrown(details: &Exception) -> Fault {
    let RemoteObject { value, description } = &details.exception;
    let words = description.as_deref().or(value.as_str()).unwrap_or(&details.text);
    let words = text::clipped(words.lines().next().unwrap_or_default(), 300);
    match details.url.as_deref().and_then(|url| url.rsplit('/').next()) {
        Some(file) => {
            Fault::Panic(format!("throws at {file}:{}: {words}", details.line_number + 1))
        }
        None => Fault::Panic(format!("throws: {words}")),
    }
}
