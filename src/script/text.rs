//! From the bytes of a script to the words of its lines.

/// How many characters of a script a message quotes.
pub(super) const QUOTED: usize = 50;

/// Reads text that was saved as UTF-8, UTF-16 or Latin-1, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // A script is mostly ASCII, so UTF-16 without its mark shows by its zero bytes.
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => utf_16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => utf_16(bytes, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => {
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                bytes.iter().copied().map(char::from).collect()
            }
        },
    };
    // Files that were joined have byte-order marks inside, and DOS ends a file with control-Z.
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}

fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<_> = pairs.iter().copied().map(unit).collect();
    let mut text = String::from_utf16_lossy(&units);
    text.extend(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER));
    text
}

/// The words before any comment, without a spreadsheet's separators, quotes and `.0`.
pub(super) fn words(line: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"'“”‘’".contains(c);
    let content = line.split('#').next().unwrap_or_default();
    content
        .split(is_separator)
        .map(|word| word.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(word))
        .filter(|word| !matches!(*word, "" | "="))
        .collect()
}

/// Whether `word` is nothing but ASCII digits.
pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
