//! Makes one number of what two programs have in common. `docs/similar.md` says how it was measured.

/// These are added to the weight that two programs could share, so that short ones cannot score high by chance.
const DOUBT_OF_STRUCTURE: f32 = 8.0;
const DOUBT_OF_SPELLING: f32 = 30.0;
/// How much of the gap to 1 the same spelling, and the same rare mistake, can close.
const WORTH_OF_SPELLING: f32 = 0.6;
const WORTH_OF_A_MISTAKE: f32 = 0.5;
/// How much of what only the longer program has counts against a pair. It is little, so padding hides little.
const COST_OF_EXTRA: f32 = 0.3;

/// The weight of the features of one kind that two programs have in common, beside all that they have.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub in_common: f32,
    out_of: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Overlap {
    structure: Share,
    spelling: Share,
    has_same_mistake: bool,
}

impl Share {
    pub fn new(in_common: f32, [a, b]: [f32; 2]) -> Share {
        Share { in_common, out_of: a.min(b) + (a - b).abs() * COST_OF_EXTRA }
    }

    fn plus(self, other: Share) -> Share {
        Share { in_common: self.in_common + other.in_common, out_of: self.out_of + other.out_of }
    }
}

impl Overlap {
    pub fn new([structure, spelling, mistakes]: [Share; 3]) -> Overlap {
        Overlap { structure, spelling, has_same_mistake: mistakes.in_common > 0.0 }
    }

    /// From 0 to 1. Each kind of evidence closes some of the gap that the one before it left.
    pub fn score(self) -> f32 {
        let Overlap { structure, spelling, has_same_mistake } = self;
        let mut score = structure.in_common / (structure.out_of + DOUBT_OF_STRUCTURE);
        score +=
            (1.0 - score) * WORTH_OF_SPELLING * spelling.in_common / (spelling.out_of + DOUBT_OF_SPELLING);
        // In proportion to the score, since a mistake says little of programs that are otherwise unlike.
        score + if has_same_mistake { (1.0 - score) * WORTH_OF_A_MISTAKE * score } else { 0.0 }
    }

    fn plus(self, other: Overlap) -> Overlap {
        Overlap {
            structure: self.structure.plus(other.structure),
            spelling: self.spelling.plus(other.spelling),
            has_same_mistake: self.has_same_mistake || other.has_same_mistake,
        }
    }
}

/// The most alike parts of a sheet are taken as one long program, as many of them as score highest. So honest
/// parts hide no copied one, and several short parts say more than each does alone.
pub fn of_parts(mut parts: Vec<Overlap>) -> f32 {
    parts.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let so_far = parts.into_iter().scan(Overlap::default(), |sum, part| {
        *sum = sum.plus(part);
        Some(sum.score())
    });
    so_far.fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn overlap(in_common: f32, weight: f32) -> Overlap {
        Overlap { structure: Share::new(in_common, [weight; 2]), ..Overlap::default() }
    }

    #[test]
    fn short_programs_score_less_than_long_ones_that_are_as_alike() {
        assert!(overlap(3.0, 3.0).score() < 0.5 && overlap(100.0, 100.0).score() > 0.8);
    }

    #[test]
    fn a_mistake_raises_the_score_of_alike_programs_only() {
        let with_mistake = |it: Overlap| Overlap { has_same_mistake: true, ..it }.score();
        assert!(with_mistake(overlap(20.0, 40.0)) > overlap(20.0, 40.0).score());
        assert_eq!(with_mistake(overlap(0.0, 40.0)), 0.0);
    }

    #[test]
    fn honest_parts_take_nothing_from_a_copied_one_and_copied_ones_add_up() {
        let (copied, honest) = (overlap(10.0, 10.0), overlap(1.0, 50.0));
        assert_eq!(of_parts(vec![honest, copied, honest]), copied.score());
        assert!(of_parts(vec![copied, honest, copied]) > copied.score());
    }
}
