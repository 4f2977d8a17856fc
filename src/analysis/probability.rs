//! Exact probabilities.

use std::fmt;

use crate::game::Fraction;

/// An exact probability. It prints as a decimal with nine places, or as many as the
/// format asks for; comparisons never round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probability(Fraction);

impl Probability {
    pub(super) fn new(part: u128, whole: u128) -> Self {
        Self(Fraction::new(part, whole))
    }

    /// What rounding has taken past 1 is 1.
    pub(super) fn of(fraction: Fraction) -> Self {
        Self(fraction.min(Fraction::ONE))
    }

    /// The numerator and the denominator, in lowest terms.
    pub fn fraction(self) -> (u128, u128) {
        self.0.terms()
    }

    /// An approximation, for drawing and for arithmetic.
    pub fn to_f64(self) -> f64 {
        self.0.to_f64()
    }

    /// For adding up.
    pub(super) fn ratio(self) -> Fraction {
        self.0
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(9).clamp(1, 30);
        let (part, whole) = self.fraction();
        let (mut units, mut rest) = (part / whole, part % whole);
        // Long division, by twos and fives since ten times a remainder may not fit.
        for factor in std::iter::repeat_n([2, 5], places).flatten() {
            (units, rest) = (units * factor + rest * factor / whole, rest * factor % whole);
        }
        units += u128::from(rest * 2 >= whole);
        let one = 10_u128.pow(places as u32);
        write!(f, "{}.{:0places$}", units / one, units % one)
    }
}

#[cfg(test)]
mod tests {
    use super::Probability;

    #[test]
    fn decimals_round_to_nearest() {
        let decimal = |part, whole| Probability::new(part, whole).to_string();
        assert_eq!(decimal(2, 3), "0.666666667");
        assert_eq!(decimal(17, 945), "0.017989418");
        assert_eq!(decimal(0, 7), "0.000000000");
        assert_eq!(decimal(7, 7), "1.000000000");
        assert_eq!(decimal(u128::MAX / 8 - 1, u128::MAX / 8), "1.000000000");
        assert_eq!(format!("{:.2}", Probability::new(1, 8)), "0.13");
    }
}
