//! Who in a class has which features of one kind, and how much each weighs: the fewer have it, the more.

use std::collections::{HashMap, HashSet};

use super::features::Hash;
use super::score::Share;

/// Weights are reckoned as if the class had this many more programs, so that a class of two has some too.
const UNSEEN_PROGRAMS: f32 = 8.0;

/// Code that over a third of the class has comes from a lecture or is the obvious way. In a small class that
/// would hide a few friends, so five may always share it.
pub fn most_with_code(programs: usize) -> usize {
    (programs / 3).max(5)
}

/// Many make the usual mistakes by themselves, so a mistake has to be much rarer than code to count.
pub fn most_with_mistake(programs: usize) -> usize {
    (programs / 25).max(3)
}

pub struct Pool {
    /// The features that count and that several programs have.
    shared: Vec<Shared>,
    places: HashMap<Hash, usize>,
    programs: Vec<Holdings>,
}

struct Shared {
    weight: f32,
    holders: Vec<usize>,
}

#[derive(Clone, Default)]
struct Holdings {
    /// Places in `Pool::shared`.
    shared: Vec<usize>,
    /// Of all its features that count, shared or not.
    weight: f32,
    has_more_than_given: bool,
}

impl Pool {
    /// `size` of the programs are not missing. A feature counts unless it is `given` or over `most` have it.
    pub fn new(programs: Vec<Vec<Hash>>, given: Vec<Hash>, size: usize, most: usize) -> Pool {
        let mut pool = Pool {
            shared: Vec::new(),
            places: HashMap::new(),
            programs: vec![Holdings::default(); programs.len()],
        };
        let given: HashSet<Hash> = given.into_iter().collect();
        let mut all = Vec::with_capacity(programs.iter().map(Vec::len).sum());
        for (program, features) in programs.into_iter().enumerate() {
            all.extend(features.into_iter().map(|feature| (feature, program)));
        }
        all.sort_unstable();
        all.dedup();
        let size = size as f32 + UNSEEN_PROGRAMS;
        for holders in all.chunk_by(|a, b| a.0 == b.0).filter(|holders| !given.contains(&holders[0].0)) {
            // It is 1 for what only one program or one pair has.
            let weight = 1.0 - ((holders.len() - 1).max(1) as f32).log(size);
            let (counts, is_shared) = (holders.len() <= most, (2..=most).contains(&holders.len()));
            for (_, holder) in holders {
                let holdings = &mut pool.programs[*holder];
                holdings.has_more_than_given = true;
                holdings.weight += if counts { weight } else { 0.0 };
                holdings.shared.extend(is_shared.then_some(pool.shared.len()));
            }
            if is_shared {
                pool.places.insert(holders[0].0, pool.shared.len());
                pool.shared.push(Shared { weight, holders: holders.iter().map(|(_, it)| *it).collect() });
            }
        }
        pool
    }

    /// What one program has in common with each program, in order.
    pub fn shares(&self, one: usize) -> Vec<Share> {
        let (own, mut in_common) = (&self.programs[one], vec![0.0; self.programs.len()]);
        for Shared { weight, holders } in own.shared.iter().map(|place| &self.shared[*place]) {
            for holder in holders {
                in_common[*holder] += weight;
            }
        }
        let others = in_common.into_iter().zip(&self.programs);
        others.map(|(in_common, other)| Share::new(in_common, [own.weight, other.weight])).collect()
    }

    /// How many programs have a feature, if it counts and several do.
    pub fn holders(&self, feature: Hash) -> Option<usize> {
        Some(self.shared[*self.places.get(&feature)?].holders.len())
    }

    pub fn has_more_than_given(&self, program: usize) -> bool {
        self.programs[program].has_more_than_given
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn given_and_common_features_count_for_nothing_and_the_rarest_for_most() {
        let programs = vec![vec![1, 2, 3, 4, 4], vec![1, 2, 3], vec![2, 3], vec![2, 4], vec![1]];
        let pool = Pool::new(programs, vec![1], 5, 3);
        assert_eq!([1, 2, 3, 4].map(|feature| pool.holders(feature)), [None, None, Some(3), Some(2)]);
        let in_common: Vec<f32> = pool.shares(0).iter().map(|share| share.in_common).collect();
        assert!(0.0 < in_common[1] && in_common[1] < in_common[3] && in_common[4] == 0.0, "{in_common:?}");
        assert!(pool.has_more_than_given(2) && !pool.has_more_than_given(4));
    }
}
