//! Telling which contacts are one golfer, and what to call each golfer.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::course::git::contact::Contact;

/// A golfer, by the place of their earliest contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Golfer(usize);

/// What a golfer is called who has only ever given an address.
const UNNAMED: &str = "unnamed golfer";

#[derive(Default)]
pub struct Golfers {
    of_contact: HashMap<Contact, Golfer>,
    names: HashMap<Golfer, String>,
}

/// What makes two contacts one golfer.
#[derive(PartialEq, Eq, Hash)]
enum Link {
    Name(String),
    Address(String),
}

impl Golfers {
    /// `contacts` are in the order in which they landed.
    pub fn new<'a>(contacts: impl Iterator<Item = &'a Contact>) -> Self {
        let contacts: Vec<_> = contacts.filter(|contact| is_person(contact)).collect();
        // Each contact points at an earlier one of the same golfer, or else at itself.
        let mut earlier: Vec<_> = (0..contacts.len()).collect();
        let mut first_with = HashMap::new();
        for (place, contact) in contacts.iter().enumerate() {
            for link in links(contact) {
                let other = *first_with.entry(link).or_insert(place);
                let [one, other] = [place, other].map(|place| earliest(&earlier, place));
                earlier[one.max(other)] = one.min(other);
            }
        }
        let mut golfers = Self::default();
        for (place, &contact) in contacts.iter().enumerate() {
            let golfer = Golfer(earliest(&earlier, place));
            golfers.of_contact.insert(contact.clone(), golfer);
            if !contact.name.is_empty() {
                golfers.names.entry(golfer).or_insert_with(|| contact.name.clone());
            }
        }
        golfers
    }

    /// The golfers among `contacts`, each once.
    pub fn among<'a>(&self, contacts: impl IntoIterator<Item = &'a Contact>) -> Vec<Golfer> {
        let mut golfers = Vec::new();
        for golfer in contacts.into_iter().filter_map(|contact| self.of_contact.get(contact)) {
            if !golfers.contains(golfer) {
                golfers.push(*golfer);
            }
        }
        golfers
    }

    pub fn name(&self, golfer: Golfer) -> &str {
        self.names.get(&golfer).map_or(UNNAMED, String::as_str)
    }

    pub fn names(&self, golfers: &[Golfer]) -> Vec<String> {
        golfers.iter().map(|&golfer| self.name(golfer).into()).collect()
    }

    /// What to call a contact, which may be a bot.
    pub fn name_of<'a>(&'a self, contact: &'a Contact) -> &'a str {
        self.of_contact.get(contact).map_or(&contact.name, |&golfer| self.name(golfer))
    }
}

fn is_person(Contact { name, address }: &Contact) -> bool {
    let is_bot = [name, address].iter().any(|part| part.to_lowercase().contains("[bot]"));
    !(is_bot || name.is_empty() && address.is_empty())
}

fn links(Contact { name, address }: &Contact) -> impl Iterator<Item = Link> {
    let name = (!name.is_empty()).then(|| Link::Name(name.nfkc().collect()));
    name.into_iter().chain((!address.is_empty()).then(|| Link::Address(address.to_lowercase())))
}

fn earliest(earlier: &[usize], mut place: usize) -> usize {
    while earlier[place] != place {
        place = earlier[place];
    }
    place
}
