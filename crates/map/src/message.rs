//! What a user is told, with advice that names options as data.
//!
//! Each front end spells an option its own way: `--wall 0` on the command line, `wall=0` in Python.

use std::fmt;

/// Some words, and hints on what to do about them. It prints as `the words: a hint; another`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// What happened.
    pub text: String,
    /// What the user may do.
    pub hints: Vec<Hint>,
}

/// Advice that ends in a choice of options, such as `say which is the wall with` and two settings.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The words before the options.
    pub advice: String,
    /// The options, any one of which will do.
    pub options: Vec<Setting>,
}

/// An option of a request, and perhaps a value for it. Made from `"wall"` or `("wall", 0)`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// The name of the request's field, such as `time_limit`.
    pub name: &'static str,
    /// The value as it is typed. One in capitals, such as `VALUE=N`, stands for the user's own.
    pub value: Option<String>,
}

impl Message {
    /// A message without hints.
    pub fn new(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), hints: Vec::new() }
    }

    /// Adds a hint.
    #[must_use]
    pub fn hint(
        mut self,
        advice: impl fmt::Display,
        options: impl IntoIterator<Item = impl Into<Setting>>,
    ) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        self.hints.push(Hint { advice: advice.to_string(), options });
        self
    }

    /// The message with each option as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Setting) -> String) -> String {
        let mut text = self.text.clone();
        for (index, hint) in self.hints.iter().enumerate() {
            let options: Vec<_> = hint.options.iter().map(&spell).collect();
            text += if index == 0 { ": " } else { "; " };
            text += format!("{} {}", hint.advice, options.join(" or ")).trim();
        }
        text
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, hints: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spelled(Setting::to_string))
    }
}

impl From<&'static str> for Setting {
    fn from(name: &'static str) -> Self {
        Self { name, value: None }
    }
}

impl<V: fmt::Display> From<(&'static str, V)> for Setting {
    fn from((name, value): (&'static str, V)) -> Self {
        Self { name, value: Some(value.to_string()) }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "`{}: {value}`", self.name),
            None => write!(f, "`{}`", self.name),
        }
    }
}
