//! The endgames that the champion knows.
//!
//! Counted in 512s, a game must pass once through six large tiles on its way to 32768, six times
//! through five, and often through positions that are as crowded with smaller ones.

use crate::exact::Formation;

/// In the order in which they are asked: the longest view first.
pub(super) const FORMATIONS: [Formation; 5] = [SIX_512, SIX_1024, FIVE_512, FIVE_256, FIVE_128];

/// The last step to 32768, which best play survives about four times in five.
const SIX_512: Formation = Formation {
    name: "six-512",
    plan: ["###.", "###*", "..*.", "...."],
    target: 9,
    remoteness: ["0000", "0000", "0001", "3333"],
    room: 1_800_000,
    least_sum: 0,
    least_chance: 0.15,
    share_kept: 0.25,
    sequel: None,
};

/// The last step to 65536, from when the first 512 is made.
const SIX_1024: Formation = Formation {
    name: "six-1024",
    target: 10,
    room: 1_200_000,
    least_sum: 512,
    least_chance: 0.02,
    ..SIX_512
};

const FIVE_512: Formation = Formation {
    name: "five-512",
    plan: ["###.", "##*.", "....", "...."],
    target: 9,
    remoteness: ["0001", "0001", "1112", "4444"],
    room: 4_000_000,
    least_sum: 0,
    least_chance: 0.55,
    share_kept: 0.27,
    sequel: Some(&SIX_512),
};

const FIVE_256: Formation = Formation {
    name: "five-256",
    target: 8,
    remoteness: ["0002", "0002", "1112", "4444"],
    room: 2_400_000,
    least_chance: 0.85,
    sequel: None,
    ..FIVE_512
};

const FIVE_128: Formation = Formation {
    name: "five-128",
    target: 7,
    room: 1_500_000,
    ..FIVE_256
};
