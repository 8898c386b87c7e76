//! The wasm side of the judge: what the sandbox calls, and the memory that they share.
//!
//! Built with the hole's kind as a `--cfg`, `--cfg messages` to keep a panic's message, and
//! `--cfg prints` to keep what the entry prints. caddie appends `sandbox-import.rs` and
//! `closure-storage.rs`, and brings in the entry's function as `new`. A module has one thread, and
//! the judge makes one call at a time, which is why the statics are sound.

/// A click, a cell and a player for each of 256 clicks; or the cells of a board.
const WORDS: usize = 3 * 256;

/// The address and the length of some text.
type Text = [usize; 2];

#[repr(C)]
struct Mailbox {
    panic_message: Text,
    printed: Text,
    /// How many clicks of this call have their answer, which tells where a trap came. In a board
    /// hole, the status.
    answered: usize,
    words: [usize; WORDS],
}

static mut MAILBOX: Mailbox =
    Mailbox { panic_message: [0; 2], printed: [0; 2], answered: 0, words: [0; WORDS] };

#[unsafe(no_mangle)]
extern "C" fn mailbox() -> *mut Mailbox {
    &raw mut MAILBOX
}

#[unsafe(no_mangle)]
extern "C" fn start() {
    #[cfg(messages)]
    std::panic::set_hook(Box::new(keep_panic_message));
    #[cfg(prints)]
    std::io::set_output_capture(Some(PRINTED.clone()));
    unsafe { place_for(new).write(new()) }
}

/// Answers `count` clicks. Each click's word becomes 0 for `None`, 1 for a move or 2 for a win.
#[cfg(game)]
#[unsafe(no_mangle)]
extern "C" fn run(count: usize) {
    let play = unsafe { &mut *place_for(new) };
    let slots = unsafe { &raw mut MAILBOX.words }.cast::<[usize; 3]>();
    for index in 0..count {
        let slot = unsafe { &mut *slots.add(index) };
        match play(slot[0]) {
            Some((cell, player, won)) => *slot = [1 + usize::from(won), cell, player],
            None => slot[0] = 0,
        }
        unsafe { (&raw mut MAILBOX.answered).write_volatile(index + 1) };
    }
}

/// Answers about the board in the words, in the first of them.
#[cfg(winner)]
#[unsafe(no_mangle)]
extern "C" fn run(_count: usize) {
    unsafe {
        let board = (&raw const MAILBOX.words).cast::<[usize; _]>().read();
        MAILBOX.words[0] = (*place_for(new))(board);
    }
}

/// Plays one click on the board in the words.
#[cfg(board)]
#[unsafe(no_mangle)]
extern "C" fn run(cell: usize) {
    unsafe {
        let board = &mut *(&raw mut MAILBOX.words).cast::<[usize; _]>();
        MAILBOX.answered = (*place_for(new))(cell, board);
    }
}

#[cfg(any(messages, prints))]
fn leak(text: Vec<u8>) -> Text {
    let text = text.leak();
    [text.as_ptr().addr(), text.len()]
}

#[cfg(messages)]
fn keep_panic_message(panic: &std::panic::PanicHookInfo) {
    let place = panic.location().filter(|place| place.file() == "entry.rs");
    let place =
        place.map(|place| format!(" at line {}, column {}", place.line() - 1, place.column()));
    let message = panic.payload_as_str().unwrap_or("no message");
    let message = format!("panicked{}: {message}", place.unwrap_or_default());
    unsafe { MAILBOX.panic_message = leak(message.into_bytes()) };
}

#[cfg(prints)]
static PRINTED: std::sync::LazyLock<std::sync::Arc<std::sync::Mutex<Vec<u8>>>> =
    std::sync::LazyLock::new(Default::default);

/// Hands over what has been printed since the last call.
#[cfg(prints)]
#[unsafe(no_mangle)]
extern "C" fn flush() {
    if let Ok(mut printed) = PRINTED.try_lock() {
        unsafe { MAILBOX.printed = leak(std::mem::take(&mut printed)) };
    }
}
