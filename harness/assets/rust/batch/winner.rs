// The end of a batch for a winner hole: the first board's first cell chooses a candidate.
let chosen = std::cell::OnceCell::<Box<dyn Fn(_) -> _>>::new();
move |board| match chosen.get() {
    None => chosen.set(choose(board[0])).map_or(0, |()| 0),
    Some(candidate) => candidate(board),
}
