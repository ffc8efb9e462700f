use std::sync::Arc;

use crate::Place;

/// A list that takes no allocation to hold one place, or to be cloned.
#[derive(Clone, Debug)]
pub(crate) enum Places {
    One(Place),
    Many(Arc<[Place]>),
}

impl PartialEq for Places {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.as_slice(), other.as_slice()) || self.as_slice() == other.as_slice()
    }
}

impl Places {
    pub(crate) fn new(places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let mut places = places.into_iter().map(Into::into).peekable();
        match places.next() {
            Some(only) if places.peek().is_none() => Self::One(only),
            first => Self::Many(first.into_iter().chain(places).collect()),
        }
    }

    pub(crate) fn as_slice(&self) -> &[Place] {
        match self {
            Self::One(place) => std::slice::from_ref(place),
            Self::Many(places) => places,
        }
    }
}
