//! How much of a recipe goes into what is made from it.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// How much of its recipe a baked file or a shader holds.
///
/// ```
/// use noisefield::{Field, Language, Record, ShaderOptions};
///
/// let field = Field::parse("spare = x  # for the sequel\nperlin(x, y)")?;
/// let options = ShaderOptions::new(Language::Glsl);
/// assert!(!field.shader(&options)?.contains("sequel"));
/// assert!(field.shader(&options.record(Record::Full))?.contains("sequel"));
/// # Ok::<(), noisefield::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Record {
    /// The lines that the result needs, without comments. A preset is kept whole.
    #[default]
    Needed,
    /// The whole text.
    Full,
    /// None of the text.
    None,
}

impl Record {
    fn name(self) -> &'static str {
        match self {
            Self::Needed => "needed",
            Self::Full => "full",
            Self::None => "none",
        }
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = [Self::Needed, Self::Full, Self::None].into_iter();
        all.find(|record| record.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::call(format!("a record is `needed`, `full` or `none`, not `{name}`"))
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
