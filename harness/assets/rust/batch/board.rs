// The end of a batch for a board hole: the first click chooses a candidate, which plays the rest.
let mut chosen = None;
move |click, board| match &mut chosen {
    None => {
        chosen = Some(choose(click));
        0
    }
    Some(candidate) => candidate(click, board),
}
