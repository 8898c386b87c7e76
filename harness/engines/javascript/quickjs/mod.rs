//! The child process that runs one JavaScript entry, a request at a time.

mod allocator;
mod answers;
mod clock;
mod errors;
mod globals;
mod last_match;
mod meter;
mod realm;
mod script;

use std::rc::Rc;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

pub use self::globals::EXTRAS;
use self::meter::Meter;
use self::realm::Realm;
use super::limits;
use crate::engines::worker::messages::{self, Message, Problem, Reply, Setup};
use crate::engines::{Questions, Request, numbers_of};
use crate::support::parallel::locked;

/// What caddie is started with to be a worker. It is no part of the command line for users.
pub const ARGUMENT: &str = "--javascript-worker";

/// The reply to the request in hand, so far. The clock's thread sends it if time runs out.
static REPLY: Mutex<Option<Reply>> = Mutex::new(None);

/// When time runs out for that request, in processor time.
static DEADLINE: Mutex<Duration> = Mutex::new(Duration::ZERO);

/// Serves requests until caddie goes, or one takes too long.
pub fn run() {
    let builder = thread::Builder::new().stack_size(2 * limits::STACK_BYTES);
    let (is_running, has_ended) = mpsc::channel::<()>();
    let started = builder.spawn(move || {
        serve();
        drop(is_running);
    });
    if started.is_err() {
        return;
    }
    while has_ended.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
        let mut reply = locked(&REPLY);
        if let Some(reply) = reply.as_mut().filter(|_| clock::processor_time() > *locked(&DEADLINE))
        {
            reply.problem = Some(Problem::OutOfTime);
            messages::send(&mut io::stdout(), reply).ok();
            std::process::exit(0);
        }
    }
}

fn serve() {
    let input = &mut io::stdin().lock();
    let Some(setup) = messages::receive::<Setup>(input) else { return };
    let mut worker = Worker { meter: Rc::new(Meter::new(&setup)), setup, realm: None };
    while let Some(message) = messages::receive(input) {
        let started = clock::processor_time();
        *locked(&DEADLINE) = started + worker.setup.game_time;
        *locked(&REPLY) = Some(Reply::default());
        let result = match message {
            Message::Check => worker.answer(&Request {
                start: Some(Vec::new()),
                questions: Questions::Moves(Vec::new()),
            }),
            Message::Answer(request) => worker.answer(&request),
            // Each game starts from the snapshot anyway.
            Message::Restart => Ok(()),
        };

        let reply = Reply {
            fuel: worker.meter.take_steps() * limits::FUEL_PER_STEP,
            printed: worker.meter.take_printed(),
            time: clock::processor_time().saturating_sub(started),
            problem: result.err(),
            ..locked(&REPLY).take().unwrap_or_default()
        };
        if messages::send(&mut io::stdout(), &reply).is_err() {
            return;
        }
    }
}

struct Worker {
    setup: Setup,
    meter: Rc<Meter>,
    /// Made for the first message.
    realm: Option<Realm>,
}

impl Worker {
    fn answer(&mut self, request: &Request) -> Result<(), Problem> {
        let realm = match &mut self.realm {
            Some(realm) => realm,
            none => none.insert(Realm::new(&self.setup.source, &self.meter)?),
        };
        if let Some(board) = &request.start {
            realm.start_game(board)?;
        }
        let add =
            |numbers: &[usize]| locked(&REPLY).get_or_insert_default().numbers.extend(numbers);
        match &request.questions {
            Questions::Moves(clicks) => {
                for &click in clicks {
                    add(&numbers_of(realm.call(|call| answers::click(call, click))?));
                }
            }
            Questions::Winners(boards) => {
                for cells in boards {
                    // One realm answers about every board, so each board counts as a game.
                    self.meter.start_game();
                    add(&[realm.call(|call| answers::winner(call, cells))?]);
                }
            }
            Questions::Positions(clicks) => {
                for &click in clicks {
                    add(&realm.call(|call| answers::position(call, click))?);
                }
            }
        }
        Ok(())
    }
}
