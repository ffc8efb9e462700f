//! Which of a project's entities stands for a kind of thing.

/// What projects call a start and an exit, the likeliest first.
pub(super) const ROLES: [(&str, &[&str]); 2] = [
    ("start", &["start", "playerstart", "playerspawn", "startpoint", "player", "hero"]),
    ("exit", &["exit", "levelexit", "levelend", "goal", "finish"]),
];

/// The place among a project's entity `identifiers` of the one that stands for `kind`: the one with
/// that name, or else a usual name for it, such as `Player` for a start. Case and `_` do not count.
pub fn entity_for(kind: &str, identifiers: &[&str]) -> Option<usize> {
    let plain = |name: &str| name.replace('_', "").to_ascii_lowercase();
    let kind = plain(kind);
    let usual = ROLES.iter().filter(|role| role.0 == kind).flat_map(|role| role.1).copied();
    let mut names = [kind.as_str()].into_iter().chain(usual);
    names.find_map(|name| identifiers.iter().position(|identifier| plain(identifier) == name))
}
