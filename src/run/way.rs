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
    /// Of every so many draws, those at these two places are made the other way round.
    Swapped(usize, [usize; 2]),
    /// Every so many draws are made from the last to the first.
    Backwards(usize),
    /// Of every so many draws, the one at this place is made first, and those before it last.
    Rotated(usize, usize),
    /// With two players who make so many draws in turn, all the first one's are made before the other's.
    ByPlayer(usize),
    /// One number holds so many draws as its digits, the first as the highest digit or else as the lowest.
    Packed(usize, bool),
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
        let orders = [Order::Backwards(2), Order::Repeated, Order::EveryOther(1), Order::EveryOther(0)];
        let rarer = [
            Order::Swapped(4, [1, 2]),
            Order::Backwards(3),
            Order::Backwards(4),
            Order::Rotated(3, 1),
            Order::Rotated(3, 2),
            Order::Rotated(4, 2),
            Order::Swapped(3, [0, 1]),
            Order::Swapped(3, [1, 2]),
            Order::ByPlayer(1),
            Order::ByPlayer(2),
        ];
        let packed =
            (2..=4).flat_map(|count| [true, false].map(|is_highest| Order::Packed(count, is_highest)));
        ways.extend(
            orders
                .into_iter()
                .chain([1, 2, 3].map(Order::After))
                .chain(rarer)
                .chain(packed)
                .map(|order| Way { order, ..usual }),
        );
        ways.extend([
            Way { order: Order::Backwards(2), ..narrowed },
            Way { order: Order::Backwards(2), lowest: 1, ..narrowed },
        ]);
        ways.extend([
            Way { is_reversed: true, ..narrowed },
            Way { is_reversed: true, order: Order::Backwards(2), ..usual },
        ]);
        let divisors = [2, 4, 7, 8, 10, 16, 32, 100, 256, 1000, 1024, 1 << 16];
        ways.extend(divisors.map(|by| Way { reduction: Reduction::Narrowed(by), ..usual }));
        ways
    }

    /// With every draw one too high.
    pub fn shifted(self) -> Way {
        Way { lowest: self.lowest + 1, ..self }
    }

    /// What `rand()` is to give. It is empty for a case with no `sides`.
    pub fn numbers(self, rolls: &Rolls) -> Vec<i32> {
        let mut dice = Dice::new(rolls.seed, &[]);
        let draw = |at: usize| {
            let (sides, rolled) = (rolls.sides_of(at)?, dice.roll());
            Some((rolls.draws.get(at).map_or(rolled % sides, |draw| draw.saturating_sub(1)), sides))
        };
        let count = if rolls.draws.is_empty() { UNLISTED } else { rolls.draws.len() + SPARE };
        let draws: Vec<(i32, i32)> = (0..count).map_while(draw).collect();
        let mut numbers: Vec<i32> = draws.iter().map(|(side, sides)| self.number(*side, *sides)).collect();
        let Some(first) = numbers.first().copied() else { return numbers };
        match self.order {
            Order::Usual => {}
            Order::After(skipped) => drop(numbers.splice(0..0, vec![first; skipped])),
            Order::Swapped(every, [one, other]) => {
                numbers.chunks_exact_mut(every).for_each(|it| it.swap(one, other))
            }
            Order::Backwards(every) => numbers.chunks_mut(every).for_each(<[i32]>::reverse),
            Order::Rotated(every, by) => numbers.chunks_exact_mut(every).for_each(|it| it.rotate_left(by)),
            Order::ByPlayer(each) => {
                let turns =
                    |player| numbers[..rolls.draws.len()].chunks(each).skip(player).step_by(2).flatten();
                numbers = turns(0).chain(turns(1)).chain(&numbers[rolls.draws.len()..]).copied().collect();
            }
            Order::Packed(count, is_highest_first) => {
                let pack = |digits: &[(i32, i32)]| {
                    let append = |(whole, range): (i32, i32), (side, sides): &(i32, i32)| {
                        (whole.saturating_mul(*sides).saturating_add(*side), range.saturating_mul(*sides))
                    };
                    let (whole, range) = match is_highest_first {
                        true => digits.iter().fold((0, 1), append),
                        false => digits.iter().rev().fold((0, 1), append),
                    };
                    self.number(whole, range)
                };
                numbers = draws.chunks(count).map(pack).collect();
            }
            Order::EveryOther(used) => {
                numbers = numbers
                    .iter()
                    .flat_map(|it| if used == 0 { [*it, first] } else { [first, *it] })
                    .collect()
            }
            Order::Repeated => numbers = vec![first; UNLISTED],
        }
        numbers
    }

    /// Whether this can be the way of a program that calls `rand()` so often in a case with so many draws.
    pub fn fits(self, calls: usize, draws: usize) -> bool {
        match self.order {
            Order::Repeated => draws == 1,
            Order::Packed(count, _) => calls > 0 && calls < draws && draws.is_multiple_of(count),
            Order::Swapped(every, _) | Order::Backwards(every) | Order::Rotated(every, _) => {
                draws.is_multiple_of(every)
            }
            Order::ByPlayer(each) => draws.is_multiple_of(2 * each),
            Order::Usual | Order::After(_) | Order::EveryOther(_) => true,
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
            Order::Swapped(every, [one, other]) => {
                write!(f, ", with draws {} and {} of each {every} swapped", one + 1, other + 1)
            }
            Order::Backwards(every) => write!(f, ", with each {every} drawn backwards"),
            Order::Rotated(every, by) => write!(f, ", beginning with draw {} of each {every}", by + 1),
            Order::ByPlayer(each) => write!(f, ", for one player's turns of {each} before the other's"),
            Order::Packed(count, true) => write!(f, ", with {count} draws as the digits of one"),
            Order::Packed(count, false) => write!(f, ", with {count} draws as the digits of one, backwards"),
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
