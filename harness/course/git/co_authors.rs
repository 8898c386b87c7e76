//! The names in `Co-authored-by` lines. Git applies `.mailmap` to a commit's author, but not to these.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;

use super::Repository;
use super::history::Commit;

/// Turns each co-author, as a commit gives it, into a name that the commit has only once.
pub fn resolve(repository: &Repository, commits: &mut [Commit]) -> Result<()> {
    let all = commits.iter().flat_map(|commit| &commit.co_authors);
    let contacts: BTreeSet<_> = all.filter(|text| has_address(text)).cloned().collect();
    let mut mapped = HashMap::new();
    if !contacts.is_empty() {
        let request: String = contacts.iter().flat_map(|contact| [contact, "\n"]).collect();
        let reply = repository.git(&["check-mailmap", "--stdin"], request.into())?;
        mapped.extend(contacts.into_iter().zip(String::from_utf8_lossy(&reply).lines().map(name)));
    }
    for commit in commits {
        for contact in std::mem::take(&mut commit.co_authors) {
            let name = mapped.get(&contact).cloned().unwrap_or_else(|| name(&contact));
            if !name.is_empty() && name != commit.author && !commit.co_authors.contains(&name) {
                commit.co_authors.push(name);
            }
        }
    }
    Ok(())
}

/// Whether git can read it as `Name <address>`.
fn has_address(contact: &str) -> bool {
    contact.split_once('<').is_some_and(|(_, rest)| rest.contains('>'))
}

/// The name in a contact, or else the first part of its address. No whole address is ever shown.
fn name(contact: &str) -> String {
    let (name, address) = contact.split_once('<').unwrap_or((contact, ""));
    let name = if name.trim().is_empty() { address } else { name };
    name.split(['@', '>']).next().unwrap_or_default().trim().to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_contact_gives_a_name_and_never_an_address() {
        let contacts = ["A B <a@example.com>", "<ab@example.com>", "ab@example.com", "A B", "<>"];
        assert_eq!(contacts.map(super::name), ["A B", "ab", "ab", "A B", ""]);
    }
}
