//! Loading a page in a tab, clicking on it, and seeing what happens.

use std::mem;
use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use caddie::Fault;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Browser;
use super::address::{Address, ORIGIN};
use super::chromium::Chromium;
use super::protocol::{Event, Exception, Incoming, RemoteObject};
use super::reading::Facet;
use crate::support::parallel::locked;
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

/// The browser's one tab, while it is given over to a page.
pub struct Tab<'a> {
    browser: &'a Browser,
    chromium: MutexGuard<'a, Option<Chromium>>,
    pub address: &'a Address,
    /// The driver's world in the page that is loaded.
    world: Option<u64>,
    /// Whether the page is loaded, and has done all that it was asked without a fault.
    is_sound: bool,
    said: Vec<Utterance>,
}

impl<'a> Tab<'a> {
    pub fn new(browser: &'a Browser, address: &'a Address) -> Self {
        let chromium = locked(&browser.chromium);
        Self { browser, chromium, address, world: None, is_sound: false, said: Vec::new() }
    }

    fn chromium(&mut self) -> Result<&mut Chromium, Fault> {
        let empty = match &mut *self.chromium {
            Some(chromium) => return Ok(chromium),
            empty => empty,
        };
        let mut chromium = Chromium::start_any(&self.browser.programs)?;
        for method in ["Page.enable", "Runtime.enable", "Inspector.enable", "Fetch.enable"] {
            chromium.call(method, json!({}))?;
        }
        let add_script = "Page.addScriptToEvaluateOnNewDocument";
        // The world is made for a script of its own, even one that is empty.
        chromium.call(add_script, json!({ "source": ";", "worldName": WORLD }))?;
        let mut binding = json!({ "name": "report" });
        if !self.address.is_self_contained() {
            binding["executionContextName"] = WORLD.into();
            let source = include_str!("../../assets/browser/start.js");
            chromium.call(add_script, json!({ "source": source }))?;
        }
        chromium.call("Runtime.addBinding", binding)?;
        Ok(empty.insert(chromium))
    }

    /// Starts a game. caddie's own page has a button for that, which is far quicker than loading it.
    pub fn start_game(&mut self) -> Result<(), Fault> {
        let awaited = if self.is_sound && self.address.is_self_contained() {
            let press = json!({ "expression": "R.click()" });
            Awaited::Reply(self.chromium()?.send("Runtime.evaluate", press)?)
        } else {
            self.begin_loading()?
        };
        self.wait(&mut Vec::new(), awaited)?;
        self.said.clear();
        Ok(())
    }

    fn begin_loading(&mut self) -> Result<Awaited, Fault> {
        let address = self.address;
        if !address.is_self_contained() {
            let origin = ORIGIN.trim_end_matches('/');
            let data = json!({ "origin": origin, "storageTypes": "cookies,indexeddb" });
            self.chromium()?.send("Storage.clearDataForOrigin", data)?;
        }
        Ok(Awaited::Load(self.chromium()?.send("Page.navigate", json!({ "url": address.url }))?))
    }

    /// Clicks the cells of each step, and adds a state after each.
    pub fn drive(&mut self, task: &Task, states: &mut Vec<PageState>) -> Result<(), Fault> {
        self.try_drive(task, states)?.map_err(Fault::Garbled)
    }

    /// The same, for a page whose board may not be found. The inner error then says why.
    pub fn try_drive(
        &mut self,
        task: &Task,
        states: &mut Vec<PageState>,
    ) -> Result<Result<(), String>, Fault> {
        let driver = include_str!("../../assets/browser/driver.js");
        let expression = format!("{driver}drive(report, {})", json!(task));
        let mut call = json!({ "expression": expression, "awaitPromise": true });
        if let (Some(world), None) = (self.world, &task.game) {
            call["contextId"] = world.into();
        }
        let id = self.chromium()?.send("Runtime.evaluate", call)?;
        match self.wait(states, Awaited::Reply(id))?["result"]["value"].as_str() {
            Some("") => Ok(Ok(())),
            Some(complaint) => Ok(Err(complaint.into())),
            None => Err(Fault::Garbled("goes to another page in mid-game".into())),
        }
    }

    fn respond(&mut self, request: &str, answer: Option<(String, Vec<u8>)>) -> Result<u64, Fault> {
        let Some((content_type, body)) = answer else {
            let refusal = json!({ "requestId": request, "errorReason": "BlockedByClient" });
            return self.chromium()?.send("Fetch.failRequest", refusal);
        };
        let response = json!({
            "requestId": request,
            "responseCode": 200,
            "responseHeaders": [{ "name": "Content-Type", "value": content_type }],
            "body": BASE64_STANDARD.encode(body),
        });
        self.chromium()?.send("Fetch.fulfillRequest", response)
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
    fn wait(&mut self, states: &mut Vec<PageState>, awaited: Awaited) -> Result<Value, Fault> {
        let mut deadline = Instant::now() + TIMEOUT;
        let mut fault = None;
        self.is_sound = false;
        loop {
            let event = match self.chromium()?.receive(deadline)? {
                None | Some(Incoming::Event(Event::Crashed {})) => {
                    *self.chromium = None;
                    return Err(fault.unwrap_or_else(hung));
                }
                Some(Incoming::Reply { id, result }) if awaited == Awaited::Reply(id) => {
                    self.is_sound = fault.is_none();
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
                    self.is_sound = fault.is_none();
                    return fault.map_or(Ok(Value::Null), Err);
                }
                Event::ContextCreated { context }
                    if context["name"] == WORLD
                        && context["auxData"]["frameId"] == self.chromium()?.main_frame =>
                {
                    self.world = context["id"].as_u64();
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
                    self.chromium()?
                        .send("Page.handleJavaScriptDialog", json!({ "accept": true }))?;
                }
                Event::Requested { request_id, request } => {
                    let url = request["url"].as_str().unwrap_or_default();
                    let answer = self.address.answer(url).unwrap_or_else(|refusal| {
                        fault.get_or_insert(refusal);
                        None
                    });
                    self.respond(&request_id, answer)?;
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
fn check_navigation(reply: Option<Value>) -> Result<(), Fault> {
    let cause = match reply.as_ref().map(|reply| reply["errorText"].as_str()) {
        Some(None | Some("")) => return Ok(()),
        Some(Some(cause)) => cause,
        None => "it refuses to",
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
    let file = details.url.as_deref().and_then(|url| url.rsplit('/').next());
    let place = file.map(|file| format!(" at {file}:{}", details.line_number + 1));
    Fault::Panic(format!("throws{}: {words}", place.unwrap_or_default()))
}
