//! The options as TypeScript interfaces.

use std::fmt::Write;

use heck::ToLowerCamelCase;

use crate::options::{Field, Group, Kind};

/// An interface for each group, and a list of its names, by which mixed options are told apart.
pub(crate) fn declare(groups: &[Group]) -> String {
    let mut code = String::from("import type { Point, Size } from \"./points.js\";\n");
    for Group { name, options } in groups {
        _ = writeln!(code, "\nexport interface {name} {{");
        let mut keys = Vec::new();
        for field in options {
            let key = keys.push_mut(field.name.to_lower_camel_case());
            _ = writeln!(code, "  /** {} */\n  {key}?: {};", field.help, type_of(field));
        }
        _ = writeln!(code, "}}\nexport const {}Keys = {keys:?};", name.to_lower_camel_case());
    }
    code
}

fn type_of(field: &Field) -> String {
    let one = match &field.kind {
        Kind::Switch => "boolean".into(),
        Kind::Integer | Kind::Number => "number".into(),
        Kind::Wide => "number | bigint".into(),
        Kind::Size => "Size".into(),
        Kind::Point | Kind::Place => "Point | string".into(),
        Kind::Text(words) if words.is_empty() => "string".into(),
        // The words are offered, and any other is left for the engine to judge.
        Kind::Text(words) => format!("\"{}\" | (string & {{}})", words.join("\" | \"")),
    };
    match (field.name.as_str(), field.is_list) {
        ("cost", _) => "Readonly<Record<string, number>> | readonly string[]".into(),
        ("wall" | "opaque" | "to_value", _) => {
            "string | number | readonly (string | number)[]".into()
        }
        ("scatter" | "spacing", _) => "Readonly<Record<string, number>> | readonly string[]".into(),
        ("constants", _) => "Readonly<Record<string, number | boolean>>".into(),
        (_, true) => format!("readonly ({one})[]"),
        (_, false) => one,
    }
}
