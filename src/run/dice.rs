//! Our own random numbers, so that a seed means the same on every machine. `world.c` has the same generator.

/// Every number up to 16 divides this.
const MULTIPLE: i32 = 720_720;

pub struct Dice<'a> {
    state: u64,
    fixed: std::slice::Iter<'a, i32>,
}

impl<'a> Dice<'a> {
    /// `fixed` are given first, in place of the seed's own numbers.
    pub fn new(seed: u64, fixed: &'a [i32]) -> Dice<'a> {
        Dice { state: seed, fixed: fixed.iter() }
    }

    /// SplitMix64, cut to the range of `rand()`.
    pub fn roll(&mut self) -> i32 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.fixed.next().copied().unwrap_or(((mixed ^ (mixed >> 31)) >> 33) as i32)
    }

    /// Numbers for which `rand() % n + offset` gives the wanted draws. Their high part stays random, so that a
    /// program that scales by `RAND_MAX` gets a varied game too. That holds if `n` divides `MULTIPLE`, which
    /// small draws make likely; a larger one is given as it is.
    pub fn for_draws(seed: u64, wanted: &[i32], offset: i32) -> Vec<i32> {
        let mut dice = Dice::new(seed, &[]);
        let is_small = wanted.iter().all(|draw| draw.saturating_sub(offset) < 16);
        let mut high =
            || if is_small { dice.roll() % (i32::MAX - MULTIPLE) / MULTIPLE * MULTIPLE } else { 0 };
        wanted.iter().map(|draw| high() + draw.saturating_sub(offset).max(0)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        assert_eq!(Dice::new(0, &[]).roll(), (0xE220_A839_7B1D_CDAF_u64 >> 33) as i32);
    }

    #[test]
    fn wanted_draws_are_exact_under_the_remainder() {
        let numbers = Dice::for_draws(7, &[2, 1, 6], 1);
        assert_eq!([numbers[0] % 2 + 1, numbers[1] % 3 + 1, numbers[2] % 6 + 1], [2, 1, 6]);
        assert_eq!(Dice::for_draws(7, &[73], 1)[0] % 100 + 1, 73);
    }
}
