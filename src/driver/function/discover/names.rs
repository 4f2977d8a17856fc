//! What people's names for functions and variables suggest. A word that ends in `*` may go on, and
//! one that starts with `!` rules a name out.

pub(super) struct Meaning(&'static str);

pub(super) const MOVE: Meaning = Meaning(
    "mov* play plays turn best* minimax minmax max min negamax alpha* choos* choice pick* think decid* decision \
     search action act strateg* predict* select* solve* spot smart* hard easy medium perfect optimal mcts \
     respon* reply next eval go step jog* jug* zug coup mossa",
);
pub(super) const NO_MOVE: Meaning = Meaning(
    "is has can print* draw* show* render* display* reset* restart* save* load* delete remove write train* learn \
     test* main human user click* valid* available possible legal empty undo create init* start setup run quit exit \
     switch toggle swap moves actions",
);
pub(super) const STRONG: Meaning =
    Meaning("best* hard* perfect optimal unbeatable impossible expert smart* genius minimax");
pub(super) const WEAK: Meaning = Meaning("easy medium normal random* rand dumb simple naive");
pub(super) const BOT: Meaning =
    Meaning("ai bot robot comp computer* computador* cpu com pc machine ia ki ordi* agent");
pub(super) const HUMAN: Meaning = Meaning("hu human* user you person opp opponent* enemy foe other rival");
pub(super) const MARK: Meaning = Meaning(
    "player* mark marker symbol letter side turn sign piece token char* who me colo* team current* xo",
);
pub(super) const BOARD: Meaning = Meaning(
    "*board* grid state states cells squares b bd brd field fields matrix table tab* spots tiles boxes array arr game \
     position pos node spielfeld plateau !size !length !width !height",
);
pub(super) const GAME: Meaning = Meaning("tic* ttt");
pub(super) const TALLY: Meaning = Meaning("score* win wins won count* points level depth delay");
pub(super) const RECORD: Meaning =
    Meaning("mov* history taken used played player* x o corner* edge* side* position*");
pub(super) const CELL: Meaning =
    Meaning("row col column index idx cell square key num number move i j r c x y event");
pub(super) const SIZE: Meaning = Meaning("size length width height dim dimension* rows cols columns");
pub(super) const DEPTH: Meaning = Meaning("depth d ply plies");
pub(super) const LEVEL: Meaning = Meaning("level difficult* diff mode skill");
pub(super) const SWITCH: Meaning = Meaning("is* max* min* turn first");
pub(super) const WINDOW: Meaning = Meaning("root master window win parent");
pub(super) const RESULT: Meaning = Meaning("choice best* move next chosen");
pub(super) const FREE: Meaning = Meaning("empty avail* free open possible remaining left legal");
pub(super) const FRESH: Meaning = Meaning("new init* create make empty blank start*");
pub(super) const START: Meaning = Meaning("start* new reset* restart* init* setup first begin");
pub(super) const INPUT: Meaning = Meaning("*click* mouse* press* input human user handle* command bind");

impl Meaning {
    pub(super) fn fits(&self, name: &str) -> bool {
        let matches = |known: &str, word: &str| match (known.strip_prefix('*'), known.strip_suffix('*')) {
            (Some(_), _) => word.contains(known.trim_matches('*')),
            (_, Some(start)) => word.starts_with(start),
            _ => word == known,
        };
        let words = words(name);
        let has = |known: &str| words.iter().any(|word| matches(known, word));
        let mut excluded = self.0.split_whitespace().filter_map(|known| known.strip_prefix('!'));
        self.0.split_whitespace().any(has) && !excluded.any(has)
    }
}

/// `getAIMove_2` is get, ai and move.
fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars());
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        if letter.is_uppercase() && (is_lower(at.wrapping_sub(1)) || is_lower(at + 1)) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_matched_by_whole_words() {
        assert_eq!(words("getAIMove_2"), ["get", "ai", "move"]);
        assert!(BOT.fits("aiPlayer") && BOT.fits("CPU") && BOARD.fits("theboard"));
        assert!(!BOT.fits("available") && !MOVE.fits("remove") && !BOARD.fits("boardSize"));
    }
}
