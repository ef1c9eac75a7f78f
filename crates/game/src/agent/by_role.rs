//! One value for each side of a game.

use std::ops::{Index, IndexMut};

use super::Role;

/// One value for the Player and one for the Computer. Index it with a [`Role`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ByRole<T> {
    pub player: T,
    pub computer: T,
}

impl<T> ByRole<T> {
    /// Calls `value_of` for the Player, and then for the Computer.
    #[inline]
    pub fn from_fn(mut value_of: impl FnMut(Role) -> T) -> Self {
        Self {
            player: value_of(Role::Player),
            computer: value_of(Role::Computer),
        }
    }

    #[inline]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByRole<U> {
        ByRole {
            player: change(self.player),
            computer: change(self.computer),
        }
    }
}

impl<T> Index<Role> for ByRole<T> {
    type Output = T;

    #[inline]
    fn index(&self, role: Role) -> &T {
        match role {
            Role::Player => &self.player,
            Role::Computer => &self.computer,
        }
    }
}

impl<T> IndexMut<Role> for ByRole<T> {
    #[inline]
    fn index_mut(&mut self, role: Role) -> &mut T {
        match role {
            Role::Player => &mut self.player,
            Role::Computer => &mut self.computer,
        }
    }
}

/// The Player's value, and then the Computer's.
impl<T> IntoIterator for ByRole<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 2>;

    fn into_iter(self) -> Self::IntoIter {
        [self.player, self.computer].into_iter()
    }
}
