// A part of each runtime that only the sandbox runs: `is_match`, which the host answers.

pub fn is_match(pattern: &str, text: &str) -> bool {
    #[link(wasm_import_module = "caddie")]
    unsafe extern "C" {
        fn is_match(
            pattern: *const u8,
            pattern_length: usize,
            text: *const u8,
            text_length: usize,
        ) -> u32;
    }
    unsafe { is_match(pattern.as_ptr(), pattern.len(), text.as_ptr(), text.len()) != 0 }
}
