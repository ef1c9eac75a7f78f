//! The endgames that the champion knows. docs/internals/algorithms.md draws them.

use crate::exact::Formation;

/// In the order in which they are asked.
pub(super) const FORMATIONS: [Formation; 5] = [SIX_1024, SIX_512, FOUR_ROW, FOUR_SQUARE, FIVE_512];

/// The last step to 32768, which best play survives about five times in six.
const SIX_512: Formation = Formation {
    name: "six-512",
    plan: ["###.", "###*", "..*.", "...."],
    target: 9,
    smallest_wall: 9,
    largest_free: 8,
    remoteness: ["0000", "0000", "0001", "3333"],
    room: 1_800_000,
    least_chance: 0.15,
    share_kept: 0.25,
    sequel: None,
};

/// The last step to 65536, which it survives one time in ten. The first 512 must already be made
/// with the second in mind.
const SIX_1024: Formation = Formation {
    name: "six-1024",
    target: 10,
    smallest_wall: 10,
    largest_free: 9,
    room: 1_500_000,
    least_chance: 0.02,
    ..SIX_512
};

const FIVE_512: Formation = Formation {
    name: "five-512",
    plan: ["###.", "##*.", "....", "...."],
    smallest_wall: 3,
    remoteness: ["0001", "0001", "1112", "4444"],
    room: 4_000_000,
    least_chance: 0.55,
    share_kept: 0.27,
    sequel: Some(&SIX_512),
    ..SIX_512
};

/// A board with four walls is seldom lost by filling up. The danger is a turn on which every legal
/// slide moves a wall, and that comes from further ahead than a search sees on so empty a board.
///
/// Close to its target a table would risk the game to make it on the goal, so this one hands over
/// to [`FIVE_512`] at 64. A table with three walls, or a larger target, needs far more room.
const FOUR_ROW: Formation = Formation {
    name: "four-row-128",
    plan: ["###.", "#*..", "....", "...."],
    target: 7,
    largest_free: 5,
    remoteness: ["0001", "0001", "1112", "3333"],
    room: 8_000_000,
    least_chance: 0.9,
    sequel: None,
    ..FIVE_512
};

const FOUR_SQUARE: Formation = Formation {
    name: "four-square-128",
    plan: ["##*.", "##..", "....", "...."],
    ..FOUR_ROW
};

/// The most that a table gives for making its target. With a sequel, that is the mean of 1 and the
/// best chance in [`SIX_512`].
pub(super) fn worth_of_success(formation: &Formation) -> f64 {
    formation.sequel.map_or(1.0, |_| 0.92)
}
