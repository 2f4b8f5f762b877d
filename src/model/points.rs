//! Points as exact decimals, so that 0.1 + 0.2 is 0.3 in a gradebook too.

use std::borrow::Cow;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Far above any real mark, and low enough that no arithmetic on marks can overflow.
const LARGEST: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(Decimal);

impl Points {
    pub const ZERO: Points = Points(Decimal::ZERO);

    /// `self × part ÷ whole`, to two places with halves rounded up. This is the only place that rounds.
    pub fn share(self, part: Points, whole: Points) -> Points {
        let exact = self.0.saturating_mul(part.0).checked_div(whole.0).unwrap_or_default();
        Points(exact.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero))
    }

    pub fn decimal_places(self) -> u32 {
        self.0.normalize().scale()
    }

    pub fn to_f64(self) -> f64 {
        self.0.to_f64().unwrap_or_default()
    }
}

impl From<usize> for Points {
    fn from(count: usize) -> Points {
        Points(Decimal::from(count))
    }
}

impl FromStr for Points {
    type Err = String;

    /// Takes a decimal point or a decimal comma.
    fn from_str(text: &str) -> Result<Points, String> {
        match Decimal::from_str(&text.trim().replace(',', ".")) {
            Ok(value) if value.abs() <= Decimal::from(LARGEST) => Ok(Points(value)),
            Ok(_) => Err(format!("{text} is more than {LARGEST} points")),
            Err(_) => Err(format!("`{text}` is not a number of points")),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.normalize().to_string())
    }
}

impl Add for Points {
    type Output = Points;
    fn add(self, other: Points) -> Points {
        Points(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Points;
    fn sub(self, other: Points) -> Points {
        Points(self.0.saturating_sub(other.0))
    }
}

impl Neg for Points {
    type Output = Points;
    fn neg(self) -> Points {
        Points::ZERO - self
    }
}

impl Mul<usize> for Points {
    type Output = Points;
    fn mul(self, times: usize) -> Points {
        Points(self.0.saturating_mul(Decimal::from(times)))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        all.fold(Points::ZERO, Add::add)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_i64() {
            Some(whole) if self.0.fract().is_zero() => serializer.serialize_i64(whole),
            // Through text, which gives the float whose shortest spelling is this decimal.
            _ => serializer.serialize_f64(self.0.to_string().parse().unwrap_or_default()),
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
        f64::deserialize(deserializer)?.to_string().parse().map_err(de::Error::custom)
    }
}

impl schemars::JsonSchema for Points {
    fn schema_name() -> Cow<'static, str> {
        "Points".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "number" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(text: &str) -> Points {
        text.parse().unwrap()
    }

    #[test]
    fn tenths_add_up_exactly() {
        let tenths: Vec<Points> = serde_json::from_str("[0.1, 0.2]").unwrap();
        assert_eq!(serde_json::to_string(&tenths.into_iter().sum::<Points>()).unwrap(), "0.3");
    }

    #[test]
    fn a_share_is_rounded_to_two_places_with_halves_up() {
        assert_eq!(points("10").share(2.into(), 3.into()), points("6.67"));
        assert_eq!(points("1").share(1.into(), 8.into()), points("0.13"));
        assert_eq!(points("1").share(1.into(), Points::ZERO), Points::ZERO);
    }

    #[test]
    fn nothing_deducted_is_shown_without_a_sign() {
        assert_eq!((-Points::ZERO).to_string(), "0");
    }
}
