//! Loading a page in a tab, clicking on it, and seeing what happens.

use std::mem;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use caddie::Fault;
use serde::{Deserialize, Serialize};

use super::address;
use super::address::Address;
use super::chromium::Chromium;
use super::protocol::{Call, Event, Exception, Incoming, RemoteObject, Reply};
use super::reading::Facet;
use crate::support::text;

/// How long a page may take to load, or to answer a click.
const TIMEOUT: Duration = Duration::from_secs(10);

/// A click on the table that is on no cell.
pub const BETWEEN_CELLS: isize = -1;

/// The name of the driver's world, where the page's globals cannot get in its way.
const WORLD: &str = "caddie";

/// What the driver is to do: see `assets/browser/driver.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Task<'a> {
    pub rows: usize,
    pub columns: usize,
    pub selector: Option<&'a str>,
    pub facets: &'a [Facet],
    pub wants_texts: bool,
    pub steps: &'a [Vec<isize>],
    pub game: Option<BoardGame<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardGame<'a> {
    pub actions: usize,
    pub inputs: usize,
    pub dice: usize,
    pub levels: usize,
    pub last_deal: usize,
    pub start: Option<(usize, &'a [u8])>,
}

/// How the page looks after a step.
#[derive(Clone, Default, Deserialize)]
pub struct PageState {
    /// For each facet of the task, what each cell has.
    pub looks: Vec<Vec<String>>,
    pub status: String,
    pub texts: Vec<String>,
    /// In a board hole, what the cells hold, which their looks may hide.
    pub values: Vec<usize>,
    /// What the page has said since the last state.
    #[serde(skip)]
    pub said: Vec<Utterance>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Utterance {
    /// The arguments of a line in the console.
    Logged(Vec<String>),
    Alerted(String),
    /// Text that was not on the page before.
    Shown(String),
}

/// Why the driver stopped.
pub enum DriveError {
    /// It cannot find the board, as the text says.
    NoBoard(String),
    Fault(Fault),
}

impl From<Fault> for DriveError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<DriveError> for Fault {
    fn from(error: DriveError) -> Self {
        match error {
            DriveError::NoBoard(complaint) => Self::Garbled(complaint),
            DriveError::Fault(fault) => fault,
        }
    }
}

pub struct Tab {
    /// The browsers to try, in order.
    programs: Vec<PathBuf>,
    /// Started when it is needed, and again after a page has hung.
    chromium: Option<Chromium>,
    /// The driver's world in the page that is loaded.
    world: Option<u64>,
    said: Vec<Utterance>,
}

impl Tab {
    pub fn new(programs: Vec<PathBuf>) -> Self {
        Self { programs, chromium: None, world: None, said: Vec::new() }
    }

    fn chromium(&mut self, address: &Address) -> Result<&mut Chromium, Fault> {
        match &mut self.chromium {
            Some(chromium) => Ok(chromium),
            empty => {
                let mut chromium = Chromium::start_any(&self.programs)?;

                for call in [
                    Call::EnablePage {},
                    Call::EnableRuntime {},
                    Call::EnableInspector {},
                    Call::EnableFetch {},
                    Call::AddBinding {
                        name: "report",
                        execution_context_name: (!address.is_self_contained()).then_some(WORLD),
                    },
                    // The world is made for a script of its own, even one that is empty.
                    Call::AddStartScript { source: ";", world_name: Some(WORLD) },
                ] {
                    chromium.call(&call)?;
                }
                if !address.is_self_contained() {
                    let source = include_str!("../../assets/browser/start.js");
                    chromium.call(&Call::AddStartScript { source, world_name: None })?;
                }
                Ok(empty.insert(chromium))
            }
        }
    }

    /// Loads the page afresh.
    pub fn load(&mut self, address: &Address) -> Result<(), Fault> {
        if !address.is_self_contained() {
            let origin = address::ORIGIN.trim_end_matches('/');
            self.chromium(address)?
                .send(&Call::ClearStorage { origin, storage_types: "cookies,indexeddb" })?;
        }
        let id = self.chromium(address)?.send(&Call::Navigate { url: &address.url })?;
        self.wait(address, &mut Vec::new(), Awaited::Load(id))?;
        self.said.clear();
        Ok(())
    }

    /// Clicks the cells of each step, and adds a state after each.
    pub fn drive(
        &mut self,
        address: &Address,
        task: &Task,
        states: &mut Vec<PageState>,
    ) -> Result<(), DriveError> {
        let context_id = self.world.filter(|_| task.game.is_none());
        let task = serde_json::to_string(task).expect("a task is plain data");
        let expression =
            format!("{}drive(report, {task})", include_str!("../../assets/browser/driver.js"));
        let call = Call::Evaluate { expression: &expression, context_id, await_promise: true };
        let id = self.chromium(address)?.send(&call)?;
        match self.wait(address, states, Awaited::Reply(id))?.result.value.as_str() {
            Some("") => Ok(()),
            Some(complaint) => Err(DriveError::NoBoard(complaint.into())),
            None => Err(Fault::Garbled("goes to another page in mid-game".into()).into()),
        }
    }

    fn hear(&mut self, utterance: Utterance) {
        // A page may log in an endless loop.
        const MOST: usize = 1000;
        if self.said.len() < MOST {
            self.said.push(utterance);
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
            let event = match self.chromium(address)?.receive(deadline)? {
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
                Event::ContextCreated { context }
                    if context.name == WORLD
                        && context.aux_data.frame_id == self.chromium(address)?.main_frame =>
                {
                    self.world = Some(context.id);
                }
                Event::BindingCalled { payload } => {
                    deadline = Instant::now() + TIMEOUT;
                    let said = mem::take(&mut self.said);
                    if let (None, Ok(state)) = (&fault, serde_json::from_str(&payload)) {
                        states.push(PageState { said, ..state });
                    }
                }
                Event::Logged { args } => {
                    self.hear(Utterance::Logged(args.iter().map(RemoteObject::text).collect()));
                }
                Event::Thrown { exception_details } => {
                    fault.get_or_insert_with(|| thrown(&exception_details));
                }
                Event::DialogOpened { message } => {
                    self.hear(Utterance::Alerted(message));
                    self.chromium(address)?.send(&Call::CloseDialog { accept: true })?;
                }
                Event::Requested { request_id, request } => {
                    let answer = address.answer(&request_id, &request.url);
                    if answer.is_none() {
                        let cause = "makes a request, and a page must be self-contained";
                        fault.get_or_insert(Fault::Refused(cause.into()));
                    }
                    self.chromium(address)?
                        .send(&answer.unwrap_or(address::blocked(&request_id)))?;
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
