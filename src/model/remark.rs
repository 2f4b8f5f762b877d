//! What a TA says of a criterion that is marked by hand, in words that are used again for other students.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::points::Points;

/// A sentence that TAs can give to any student with one key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remark {
    /// By which TAs' decisions name it, so that its words and points can change.
    pub id: String,
    /// What the student reads.
    pub text: String,
    /// What it takes off the criterion.
    #[serde(default)]
    pub deduct: Points,
}

impl Remark {
    /// Such as "-2".
    pub fn cost(&self) -> Points {
        -self.deduct
    }
}

/// Such as "The names say little (-2)".
impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.deduct == Points::ZERO {
            return f.write_str(&self.text);
        }
        write!(f, "{} ({})", self.text, self.cost())
    }
}
