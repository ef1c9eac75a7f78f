//! The id of a game within a run, and sets of ids at one bit a game.

use std::collections::BTreeMap;

use arena2048_game::agent::Role;

const PAGE_WORDS: usize = 8;
const PAGE_GAMES: u64 = 64 * PAGE_WORDS as u64;

/// A Player and a Computer, by their numbers in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pairing {
    pub player: usize,
    pub computer: usize,
}

impl Pairing {
    /// Every pairing, given the number of Players and of Computers.
    pub fn all([players, computers]: [usize; 2]) -> impl Iterator<Item = Self> {
        (0..players)
            .flat_map(move |player| (0..computers).map(move |computer| Self { player, computer }))
    }

    pub fn index(self, role: Role) -> usize {
        match role {
            Role::Player => self.player,
            Role::Computer => self.computer,
        }
    }
}

/// One game of a run. It is small, since there may be millions in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct GameId {
    player: u32,
    computer: u32,
    game: u32,
}

impl GameId {
    /// The limits on entrants and games keep each within 32 bits.
    pub fn new(pairing: Pairing, game: u64) -> Self {
        Self {
            player: pairing.player as u32,
            computer: pairing.computer as u32,
            game: game as u32,
        }
    }

    pub fn pairing(self) -> Pairing {
        Pairing {
            player: self.player as usize,
            computer: self.computer as usize,
        }
    }

    pub fn game(self) -> u64 {
        self.game.into()
    }

    /// Its page in a [`GameSet`], its word in that page, and its bit in that word.
    fn place(self) -> ((Pairing, u64), usize, u64) {
        let (page, within) = (self.game() / PAGE_GAMES, self.game() % PAGE_GAMES);
        (
            (self.pairing(), page),
            (within / 64) as usize,
            1 << (within % 64),
        )
    }
}

/// The bits come in pages, so that a lone game with a huge number takes little room.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameSet(BTreeMap<(Pairing, u64), [u64; PAGE_WORDS]>);

impl GameSet {
    /// Returns whether it is new.
    pub fn insert(&mut self, id: GameId) -> bool {
        let (page, word, bit) = id.place();
        let word = &mut self.0.entry(page).or_default()[word];
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    /// Returns whether it was there.
    pub fn remove(&mut self, id: GameId) -> bool {
        let (page, word, bit) = id.place();
        self.0.get_mut(&page).is_some_and(|words| {
            let was_there = words[word] & bit != 0;
            words[word] &= !bit;
            was_there
        })
    }

    pub fn contains(&self, id: GameId) -> bool {
        let (page, word, bit) = id.place();
        self.0
            .get(&page)
            .is_some_and(|words| words[word] & bit != 0)
    }

    pub fn len(&self) -> u64 {
        count(self.0.values())
    }

    pub fn len_of(&self, pairing: Pairing) -> u64 {
        count(
            self.0
                .range((pairing, 0)..=(pairing, u64::MAX))
                .map(|(_, words)| words),
        )
    }

    pub fn add_all(&mut self, other: &Self) {
        for (page, theirs) in &other.0 {
            let ours = self.0.entry(*page).or_default();
            ours.iter_mut()
                .zip(theirs)
                .for_each(|(ours, theirs)| *ours |= theirs);
        }
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        for (page, ours) in &mut rest.0 {
            let theirs = other.0.get(page).into_iter().flatten();
            ours.iter_mut()
                .zip(theirs)
                .for_each(|(ours, theirs)| *ours &= !theirs);
        }
        rest
    }

    /// The same games under other numbers. A pairing that gets none is left out.
    pub fn renumbered(&self, renumber: impl Fn(Pairing) -> Option<Pairing>) -> Self {
        let pages = self.0.iter();
        Self(
            pages
                .filter_map(|(&(pairing, page), words)| Some(((renumber(pairing)?, page), *words)))
                .collect(),
        )
    }
}

fn count<'a>(pages: impl Iterator<Item = &'a [u64; PAGE_WORDS]>) -> u64 {
    pages
        .flatten()
        .map(|word| u64::from(word.count_ones()))
        .sum()
}
