// The end of a batch for a game hole: the first click chooses a candidate, which plays the rest.
let mut chosen: Option<Box<dyn FnMut(_) -> _>> = None;
move |click| match &mut chosen {
    None => {
        chosen = Some(choose(click));
        None
    }
    Some(candidate) => candidate(click),
}
