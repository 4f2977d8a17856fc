//! Fractions that stay exact for as long as their terms fit.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul};
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

/// Terms stay below this, which leaves room to print them.
const MAX_TERM: u128 = 1 << 120;

/// A result whose terms would not fit is rounded to a multiple of one over this.
const GRAIN: u128 = 1 << 60;

/// How far from a float, relative to its size, a fraction may lie and still stand for it.
const FLOAT_NOISE: f64 = 1e-13;

/// A number from 0 up: a chance, or a weight. It prints as `9/10`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fraction(Ratio<u128>);

impl Fraction {
    pub(crate) const ZERO: Self = Self(Ratio::new_raw(0, 1));
    pub(crate) const ONE: Self = Self(Ratio::new_raw(1, 1));

    /// `whole` is not 0.
    pub(crate) fn new(part: u128, whole: u128) -> Self {
        Self(Ratio::new(part, whole))
    }

    pub(crate) fn one_in(options: usize) -> Self {
        Self::new(1, options as u128)
    }

    /// The simplest fraction near `value`, so that 0.1 is 1/10. `None` if it is negative or no number.
    pub(crate) fn near(value: f64) -> Option<Self> {
        if !(0.0..1e15).contains(&value) {
            return None;
        }
        // The convergents of its continued fraction, each closer than the last.
        let (mut earlier, mut latest, mut rest) = ((0, 1), (1, 0), value);
        while rest < GRAIN as f64 && latest.1 < GRAIN {
            let term = rest as u128;
            (earlier, latest) = (latest, (term * latest.0 + earlier.0, term * latest.1 + earlier.1));
            if (latest.0 as f64 / latest.1 as f64 - value).abs() <= value * FLOAT_NOISE {
                return Some(Self::new(latest.0, latest.1));
            }
            rest = rest.fract().recip();
        }
        Some(Self::rounded(value))
    }

    /// The numerator and the denominator, in lowest terms.
    pub(crate) fn terms(self) -> (u128, u128) {
        (*self.0.numer(), *self.0.denom())
    }

    pub(crate) fn to_f64(self) -> f64 {
        let (part, whole) = self.terms();
        part as f64 / whole as f64
    }

    /// What is left to 1, if anything.
    pub(crate) fn complement(self) -> Self {
        Self(Self::ONE.0.checked_sub(&self.0).unwrap_or_default())
    }

    /// Scales `weights` to add up to 1. If all are 0, they share alike.
    pub(crate) fn shares(weights: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let weights = Vec::from_iter(weights);
        let total: Self = weights.iter().copied().sum();
        let share =
            |&weight: &Self| if total == Self::ZERO { Self::one_in(weights.len()) } else { weight / total };
        weights.iter().map(share).collect()
    }

    /// `chances` made to add up to exactly 1, if they do but for the rounding of a few decimals.
    pub(crate) fn distribution(chances: Vec<Self>) -> Option<Vec<Self>> {
        let total: Self = chances.iter().copied().sum();
        ((total.to_f64() - 1.0).abs() <= 0.011).then(|| Self::shares(chances))
    }

    /// What is possible stays possible: only 0 rounds to 0.
    fn rounded(value: f64) -> Self {
        Self::new((value * GRAIN as f64).ceil() as u128, GRAIN)
    }

    fn exact_or(exact: Option<Ratio<u128>>, approximate: f64) -> Self {
        match exact {
            Some(ratio) if *ratio.numer() < MAX_TERM && *ratio.denom() < MAX_TERM => Self(ratio),
            _ => Self::rounded(approximate),
        }
    }
}

impl Add for Fraction {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::exact_or(self.0.checked_add(&other.0), self.to_f64() + other.to_f64())
    }
}

impl AddAssign for Fraction {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Fraction {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::exact_or(self.0.checked_mul(&other.0), self.to_f64() * other.to_f64())
    }
}

impl Div for Fraction {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Self::exact_or(self.0.checked_div(&other.0), self.to_f64() / other.to_f64())
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads `9/10`, `0.9` or `90%`.
impl FromStr for Fraction {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let decimal = |text: &str| text.parse().ok().and_then(Self::near).ok_or(());
        if let Some(percent) = text.strip_suffix('%') {
            return Ok(decimal(percent)? / Self::new(100, 1));
        }
        match text.split_once('/').map(|(part, whole)| (part.parse(), whole.parse())) {
            Some((Ok(part @ ..MAX_TERM), Ok(whole @ 1..MAX_TERM))) => Ok(Self::new(part, whole)),
            Some(_) => Err(()),
            None => decimal(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Fraction;

    #[test]
    fn a_float_is_read_as_the_simplest_fraction_near_it() {
        for (value, terms) in
            [(0.1, (1, 10)), (0.8 + 0.2 / 7.0, (29, 35)), (1e-9, (1, 1_000_000_000)), (0.0, (0, 1))]
        {
            assert_eq!(Fraction::near(value).map(Fraction::terms), Some(terms), "{value}");
        }
        assert_eq!([-0.5, f64::NAN, f64::INFINITY].map(Fraction::near), [None; 3]);
    }

    #[test]
    fn what_would_overflow_is_rounded_and_stays_possible() {
        let chance = Fraction::new(999_999_936, 999_999_937);
        let product = [chance; 8].into_iter().fold(Fraction::ONE, |product, chance| product * chance);
        assert!((product.to_f64() - chance.to_f64().powi(8)).abs() < 1e-15);
        let tiny = chance.complement();
        assert!([tiny; 8].into_iter().fold(Fraction::ONE, |product, tiny| product * tiny) > Fraction::ZERO);
    }
}
