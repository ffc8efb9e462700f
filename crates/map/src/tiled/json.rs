//! Reading and changing Tiled's JSON, in which nearly every key may be missing.
//!
//! One thing differs from the files. The value of a class is a list of properties, as in XML, so
//! that its members keep their types.

use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::{Error, Result};

/// The items of the list at `key`, or none.
pub fn list<'a>(json: &'a Json, key: &str) -> &'a [Json] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

/// The objects in the list at `key`, to change them.
pub fn list_mut<'a>(json: &'a mut Json, key: &str) -> impl Iterator<Item = &'a mut Json> + use<'a> {
    let items = json.get_mut(key).and_then(Json::as_array_mut).into_iter().flatten();
    items.filter(|item| item.is_object())
}

/// Adds to the list at `key`, which is made if it is missing.
pub fn push(json: &mut Json, key: &str, item: Json) {
    match &mut json[key] {
        Json::Array(items) => items.push(item),
        other => *other = json!([item]),
    }
}

/// Takes out the value at `key`. It is null if there was none.
pub fn remove(json: &mut Json, key: &str) -> Json {
    json.as_object_mut().and_then(|keys| keys.remove(key)).unwrap_or_default()
}

/// The value at `key`, which must be there.
pub fn field<T: DeserializeOwned>(json: &Json, key: &str) -> Result<T> {
    match &json[key] {
        Json::Null => Err(Error::new(format!("`{key}` is missing"))),
        value => T::deserialize(value).map_err(|error| Error::new(format!("`{key}`: {error}"))),
    }
}

/// The text at `key`, unless it is empty.
pub fn text<'a>(json: &'a Json, key: &str) -> Option<&'a str> {
    json[key].as_str().filter(|text| !text.is_empty())
}

/// A length in pixels, or 0 if it is missing or absurd.
pub fn pixels(json: &Json, key: &str) -> u32 {
    json[key].as_u64().and_then(|length| u16::try_from(length).ok()).unwrap_or(0).into()
}

/// A global tile id, or the id of a tile in its tileset.
pub fn id(json: &Json, key: &str) -> Option<u32> {
    json[key].as_u64().and_then(|id| id.try_into().ok())
}

/// The class of a tile or an object, which most versions call its `type`.
pub fn class(json: &Json) -> Option<&str> {
    text(json, "class").or(text(json, "type"))
}

/// A property of the type `kind`.
pub fn property(name: &str, kind: &str, value: impl Into<Json>) -> Json {
    json!({"name": name, "type": kind, "value": value.into()})
}

/// The value of the owner's own property called `name`, or null.
pub fn property_value<'a>(owner: &'a Json, name: &str) -> &'a Json {
    let found = list(owner, "properties").iter().rfind(|property| property["name"] == name);
    found.map_or(&Json::Null, |property| &property["value"])
}

/// Gives the owner a property, in place of any of the same name.
pub fn set_property(owner: &mut Json, property: Json) {
    if let Some(known) = owner["properties"].as_array_mut() {
        known.retain(|known| known["name"] != property["name"]);
    }
    push(owner, "properties", property);
}

/// A property's value as a JSON file has it.
pub fn plain_value(property: &Json) -> Json {
    let parts = list(property, "value").iter().filter(|part| part.is_object());
    match property["type"].as_str() {
        Some("class") => {
            let name = |member: &Json| member["name"].as_str().unwrap_or_default().to_owned();
            Json::Object(parts.map(|member| (name(member), plain_value(member))).collect())
        }
        Some("list") => {
            let plain_item = |item: &Json| {
                let mut plain = item.clone();
                plain["value"] = plain_value(item);
                plain
            };
            parts.map(plain_item).collect()
        }
        _ => property["value"].clone(),
    }
}

/// Visits every object within `json`, each before those that it holds. The values of properties
/// are the user's own, and are not entered.
pub fn visit(json: &mut Json, visitor: &mut impl FnMut(&mut Json)) {
    if json.is_object() {
        visitor(json);
    }
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| visit(item, visitor)),
        Json::Object(entries) => {
            for (key, value) in entries {
                if key != "properties" && key != "data" {
                    visit(value, visitor);
                }
            }
        }
        _ => {}
    }
}
