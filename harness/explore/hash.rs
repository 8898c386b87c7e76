//! Quick hashes that are the same on every machine.

/// An odd number whose bits look random: 2^64 divided by the golden ratio.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Adds a number to a hash.
#[inline]
pub fn mix(hash: u64, number: u64) -> u64 {
    let product = (hash ^ number).wrapping_add(1).wrapping_mul(MULTIPLIER);
    product ^ (product >> 29)
}

#[inline]
pub fn of_numbers(seed: u64, numbers: &[usize]) -> u64 {
    numbers.iter().fold(mix(MULTIPLIER, seed), |hash, &number| mix(hash, number as u64))
}

#[inline]
pub fn of_bytes(seed: u64, bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&byte| byte.into())).fold(mix(MULTIPLIER, seed), mix)
}

/// A map whose keys are hashes already. Nothing may depend on the order of its entries.
pub type ByHash<T> = rustc_hash::FxHashMap<u64, T>;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_lists_of_small_numbers_do_not_collide() {
        let mut hashes = std::collections::HashSet::new();
        for number in 0..1 << 16 {
            let parts = [number & 15, number >> 4 & 15, number >> 8 & 15];
            assert!(hashes.insert(of_numbers(number as u64 >> 12, &parts)));
        }
    }
}
