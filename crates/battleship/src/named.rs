//! Enums whose variants have names that people type.

/// Gives an enum `ALL`, `name`, `Display` and `FromStr` from one list of names.
macro_rules! named {
    ($type:ident, $what:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its name on the command line and in files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        #[cfg(feature = "serde")]
        gridwise_grid::serde_as_text!($type);

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let matches = |choice: &Self| choice.name().eq_ignore_ascii_case(text.trim());
                Self::ALL.iter().copied().find(matches).ok_or_else(|| $crate::Error::UnknownName {
                    what: $what,
                    text: text.to_owned(),
                    choices: &[$($name),+],
                })
            }
        }
    };
}

pub(crate) use named;
