//! How a hole is shown. None of this affects a verdict.

use std::fmt;

use caddie::Colour;

use crate::support::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Theme {
    pub title: String,
    /// In Markdown.
    pub description: Option<String>,
    /// One for each player, or each value of a cell from 1.
    pub colours: Vec<Rgb>,
    /// Likewise, or none where the pieces are plain discs.
    pub marks: Vec<char>,
}

/// The pieces' colours on a page, unless a hole chooses others.
pub const DEFAULT_COLOURS: [Rgb; caddie::BoardRules::MAX_VALUE] = [
    Rgb([255, 255, 0]),
    Rgb([255, 0, 0]),
    Rgb([0, 204, 0]),
    Rgb([204, 102, 255]),
    Rgb([255, 153, 0]),
    Rgb([0, 221, 221]),
    Rgb([255, 170, 204]),
    Rgb([170, 119, 68]),
    Rgb([153, 153, 153]),
];

impl Theme {
    /// The colour of an empty cell: white, or green where a piece could be taken for that.
    pub fn empty_colour(&self) -> Rgb {
        if !self.colours.iter().any(|Rgb(parts)| parts.iter().all(|&part| part >= 0xe0)) {
            return Rgb([255; 3]);
        }
        let mut greens = (0..=u8::MAX).map(|red| Rgb([red, 0x88, 0x55]));
        greens
            .find(|green| !self.colours.contains(green))
            .expect("there are more greens than pieces")
    }
    /// What a page calls each player: by mark, else by colour, else by number.
    pub fn player_names(&self) -> Vec<String> {
        let name = |player: usize| match self.marks.get(player) {
            Some(mark) => mark.to_string(),
            None if self.colours[player] == DEFAULT_COLOURS[player] => {
                text::capitalised(&Colour::ALL[player].to_string())
            }
            None => format!("Player {}", player + 1),
        };
        (0..self.colours.len()).map(name).collect()
    }
}

/// A colour. It is displayed as CSS, in its shortest hexadecimal form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Reads `#rgb` or `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut digits = Vec::new();
        for digit in text.strip_prefix('#')?.chars() {
            digits.push(digit.to_digit(16)? as u8);
        }
        match digits[..] {
            [red, green, blue] => Some(Self([red, green, blue].map(|digit| digit * 17))),
            [a, b, c, d, e, f] => Some(Self([a * 16 + b, c * 16 + d, e * 16 + f])),
            _ => None,
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        if self.0.iter().all(|part| part % 17 == 0) {
            write!(formatter, "#{:x}{:x}{:x}", red / 17, green / 17, blue / 17)
        } else {
            write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
        }
    }
}
