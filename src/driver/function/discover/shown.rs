//! A value of the user's program, as an agent shows it.

use serde::Deserialize;

pub(super) type Fields = Vec<(String, Shown)>;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shown {
    List(Vec<Shown>),
    /// NumPy's.
    Array(Box<Shown>),
    /// A dictionary, with each key as it is written.
    Entries(Fields),
    /// An instance with its methods, or a module.
    Object(Fields),
    /// `fields` can be used without an instance.
    Class {
        constructor: String,
        methods: Fields,
        fields: Fields,
    },
    /// Its text.
    Function(String),
    /// A value that is written as a name: a member of an enumeration, or `undefined`.
    Member(String),
    Opaque(()),
    #[serde(untagged)]
    Plain(Scalar),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub(super) enum Scalar {
    Null,
    Truth(bool),
    Number(f64),
    Text(String),
    #[serde(skip)]
    Member(String),
}

impl Shown {
    pub(super) fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Plain(scalar) => Some(scalar.clone()),
            Self::Member(name) => Some(Scalar::Member(name.clone())),
            _ => None,
        }
    }

    /// The attributes of an object or a class.
    pub(super) fn fields(&self) -> &[(String, Shown)] {
        match self {
            Self::Object(fields) | Self::Class { fields, .. } => fields,
            _ => &[],
        }
    }

    pub(super) fn items(&self) -> Option<&[Shown]> {
        match self {
            Self::List(items) => Some(items),
            Self::Array(list) => list.items(),
            _ => None,
        }
    }

    /// The cells of a board in any nesting.
    pub(super) fn cells(&self) -> Option<Vec<Scalar>> {
        match self {
            Self::Plain(Scalar::Text(text)) => {
                Some(text.chars().map(|cell| Scalar::Text(cell.into())).collect())
            }
            _ => self.flattened(),
        }
    }

    fn flattened(&self) -> Option<Vec<Scalar>> {
        let parts: Option<Vec<_>> = match self {
            Self::Entries(fields) | Self::Object(fields) => {
                fields.iter().map(|(_, part)| part.flattened()).collect()
            }
            Self::List(_) | Self::Array(_) => self.items()?.iter().map(Self::flattened).collect(),
            _ => return Some(vec![self.scalar()?]),
        };
        Some(parts?.concat())
    }
}

impl Scalar {
    pub(super) fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    /// The value of a literal.
    pub(super) fn parse(code: &str) -> Option<Self> {
        let quoted = ['"', '\''].iter().find_map(|&quote| code.strip_prefix(quote)?.strip_suffix(quote));
        match code {
            "None" | "null" => Some(Self::Null),
            "True" | "true" => Some(Self::Truth(true)),
            "False" | "false" => Some(Self::Truth(false)),
            _ => quoted.map(Self::text).or(code
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(Self::Number)),
        }
    }

    /// A whole number, or its digits.
    pub(super) fn whole(&self) -> Option<i64> {
        match self {
            Self::Number(number) if number.fract() == 0.0 => Some(*number as i64),
            Self::Text(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    pub(super) fn is_unset(&self) -> bool {
        matches!(self, Self::Null)
            || matches!(self, Self::Member(name) if name == "undefined")
            || *self == Self::text("")
    }

    /// As it would be printed on a board.
    pub(super) fn word(&self) -> String {
        match self {
            Self::Null => "null".to_owned(),
            Self::Truth(truth) => truth.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Member(name) => name.rsplit('.').next().unwrap_or_default().to_owned(),
        }
    }
}
