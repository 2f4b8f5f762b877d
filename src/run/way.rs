//! The ways in which a program can turn `rand()` into a draw, and the numbers that give a wanted draw in each.
//!
//! A case with `sides` says what is to be drawn. Every right program is steered to those same draws, so that its run
//! can be compared with one recorded run of the solution.

use std::fmt;

use super::dice::Dice;
use crate::assignment::Rolls;

/// How many draws are steered after those that a case lists, and where it lists none.
const SPARE: usize = 16;
const UNLISTED: usize = 2048;
/// With more sides than this, no number has both the wanted remainder and the wanted size.
const MOST_SIDES_FOR_BOTH: i64 = 1 << 15;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Way {
    pub reduction: Reduction,
    /// The program counts down from the highest.
    is_reversed: bool,
    /// Its lowest draw comes from this remainder, as where 0 stands for the highest.
    lowest: i64,
    pub order: Order,
}

/// How a number is brought into the range.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reduction {
    /// By its remainder, or by scaling. One number serves for both.
    #[default]
    Usual,
    /// By its remainder in a wider range, drawing again if that is too large. It is divided by this first.
    Narrowed(i64),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Usual,
    /// This many numbers are thrown away first.
    After(usize),
    /// The second of each two is drawn first.
    Swapped,
    /// Every other number is used, beginning with the one of this index.
    EveryOther(usize),
    /// The one draw of the game comes from any of many numbers.
    Repeated,
}

impl Way {
    /// All but the usual one, the likeliest first.
    pub fn others() -> Vec<Way> {
        let (usual, narrowed) = (Way::default(), Way { reduction: Reduction::Narrowed(1), ..Way::default() });
        let mut ways = vec![narrowed, Way { lowest: 1, ..narrowed }];
        for (is_reversed, lowest) in [(true, 0), (false, 1), (false, -1), (true, 1), (true, -1)] {
            ways.push(Way { is_reversed, lowest, ..usual });
        }
        let orders = [Order::Swapped, Order::Repeated, Order::EveryOther(1), Order::EveryOther(0)];
        ways.extend(
            orders.into_iter().chain([1, 2, 3].map(Order::After)).map(|order| Way { order, ..usual }),
        );
        ways.extend([
            Way { order: Order::Swapped, ..narrowed },
            Way { order: Order::Swapped, lowest: 1, ..narrowed },
        ]);
        ways.extend([
            Way { is_reversed: true, ..narrowed },
            Way { is_reversed: true, order: Order::Swapped, ..usual },
        ]);
        let divisors = [2, 4, 7, 8, 10, 16, 32, 100, 256, 1000, 1024, 1 << 16];
        ways.extend(divisors.map(|by| Way { reduction: Reduction::Narrowed(by), ..usual }));
        ways
    }

    /// What `rand()` is to give. It is empty for a case with no `sides`.
    pub fn numbers(self, rolls: &Rolls) -> Vec<i32> {
        let mut dice = Dice::new(rolls.seed, &[]);
        let number = |at: usize| {
            let (sides, rolled) = (rolls.sides_of(at)?, dice.roll());
            Some(
                self.number(rolls.draws.get(at).map_or(rolled % sides, |draw| draw.saturating_sub(1)), sides),
            )
        };
        let count = if rolls.draws.is_empty() { UNLISTED } else { rolls.draws.len() + SPARE };
        let numbers: Vec<i32> = (0..count).map_while(number).collect();
        let Some(first) = numbers.first().copied() else { return numbers };
        match self.order {
            Order::Usual => numbers,
            Order::After(skipped) => [vec![first; skipped], numbers].concat(),
            Order::Swapped => numbers.chunks(2).flat_map(|pair| pair.iter().rev().copied()).collect(),
            Order::EveryOther(used) => {
                numbers.iter().flat_map(|it| if used == 0 { [*it, first] } else { [first, *it] }).collect()
            }
            Order::Repeated => vec![first; UNLISTED],
        }
    }

    /// `side` counts from 0. A narrowed number does not wrap around, so a side past the last one shows the range.
    fn number(self, side: i32, sides: i32) -> i32 {
        let (side, sides) = (i64::from(side), i64::from(sides));
        let side = if self.is_reversed { sides - 1 - side } else { side } + self.lowest;
        let number = match self.reduction {
            Reduction::Narrowed(divisor) => side * divisor + divisor / 2,
            Reduction::Usual if sides > MOST_SIDES_FOR_BOTH => side.rem_euclid(sides),
            Reduction::Usual => {
                let middle = ((2 * side.rem_euclid(sides) + 1) << 30) / sides;
                middle - middle % sides + side.rem_euclid(sides)
            }
        };
        number.clamp(0, i32::MAX.into()) as i32
    }

    /// The draw that stands just outside the range in this way, and the one that it is if the remainder is right.
    pub fn past_the_end(self, sides: i32) -> (i32, i32) {
        if self.is_reversed { (0, sides) } else { (sides.saturating_add(1), 1) }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reduction {
            Reduction::Usual => write!(f, "a remainder or scaling")?,
            Reduction::Narrowed(1) => write!(f, "a remainder in another range")?,
            Reduction::Narrowed(divisor) => write!(f, "a remainder after dividing by {divisor}")?,
        }
        f.write_str(if self.is_reversed { ", counting down" } else { "" })?;
        if self.lowest != 0 {
            write!(f, ", starting from {}", self.lowest)?;
        }
        match self.order {
            Order::Usual => Ok(()),
            Order::After(skipped) => write!(f, ", with {skipped} thrown away first"),
            Order::Swapped => write!(f, ", with the second of each two drawn first"),
            Order::EveryOther(_) => write!(f, ", of every other number"),
            Order::Repeated => write!(f, ", of one number among many"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn the_usual_way_steers_both_a_remainder_and_scaling(sides in 1..30_000_i32, draw: u16) {
            let side = i32::from(draw) % sides;
            let number = Way::default().numbers(&Rolls { seed: 0, draws: vec![side + 1], sides: vec![sides] })[0];
            prop_assert_eq!(number % sides, side);
            prop_assert_eq!((f64::from(number) / 2_147_483_648.0 * f64::from(sides)) as i32, side);
        }
    }
}
