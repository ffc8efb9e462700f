//! Tiled's JSON, written as its XML.

use serde_json::{Value as Json, json};

use super::document::list;
use super::schema::{IMAGE, LAYERS, LISTS, NUMBER_LISTS, PATHS, SHAPES};
use crate::xml::escaped;

/// The text of a `.tmx` file.
pub(super) fn document(map: &Json) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", element("map", map))
}

fn element(name: &str, json: &Json) -> String {
    let is_layer = LAYERS.iter().any(|layer| layer.1 == name);
    let is_attribute = |&(key, value): &(&String, &Json)| match key.as_str() {
        "type" => !is_layer && name != "map" && name != "tileset",
        "version" | "tiledversion" => name == "map",
        "x" | "y" if is_layer => value != 0,
        "data" | "encoding" | "compression" | "startx" | "starty" | "text" => false,
        key if SHAPES.contains(&key) || IMAGE.iter().any(|image| image.1 == key) => false,
        key => NUMBER_LISTS.contains(&key) || !(value.is_array() || value.is_object()),
    };
    let attributes = entries(json).filter(is_attribute).map(|(key, value)| attribute(key, value));
    let attributes: String = attributes.collect();
    match json["text"].as_str().filter(|_| name == "text") {
        Some(text) => format!("<text{attributes}>{}</text>\n", escaped(text)),
        None => tag(name, &attributes, &children(name, json)),
    }
}

fn children(name: &str, json: &Json) -> String {
    let mut xml = properties(list(json, "properties"));
    for (key, value) in entries(json) {
        match value {
            Json::Object(_) if is_name(key) => xml += &element(key, value),
            Json::Bool(true) if SHAPES.contains(&key.as_str()) => xml += &tag(key, "", ""),
            Json::Array(points) if PATHS.contains(&key.as_str()) => {
                let points: Vec<_> =
                    points.iter().map(|at| format!("{},{}", at["x"], at["y"])).collect();
                xml += &tag(key, &attribute("points", &points.join(" ").into()), "");
            }
            _ => {}
        }
    }
    if json["image"].is_string() {
        let attributes = IMAGE.iter().map(|(name, key)| attribute(name, &json[key]));
        xml += &tag("image", &attributes.collect::<String>().replace("trans=\"#", "trans=\""), "");
    }
    for (key, around, item) in LISTS {
        let items: String = list(json, key).iter().map(|json| element(item, json)).collect();
        xml += &around
            .filter(|_| !items.is_empty())
            .map_or(items.clone(), |around| tag(around, "", &items));
    }
    for layer in list(json, "layers") {
        xml.extend(
            LAYERS.iter().find(|kind| layer["type"] == kind.0).map(|kind| element(kind.1, layer)),
        );
    }
    if name == "layer" { xml + &data(json) } else { xml }
}

fn properties(properties: &[Json]) -> String {
    let property = |json: &Json| {
        let attributes =
            ["name", "type", "propertytype"].map(|key| attribute(key, &json[key])).concat();
        match &json["value"] {
            Json::Object(members) => {
                let member =
                    |(name, value)| json!({"name": name, "type": type_of(value), "value": value});
                tag(
                    "property",
                    &attributes,
                    &self::properties(&members.iter().map(member).collect::<Vec<_>>()),
                )
            }
            Json::Bool(truth) => tag("property", &format!("{attributes} value=\"{truth}\""), ""),
            value => tag("property", &(attributes + &attribute("value", value)), ""),
        }
    };
    match properties {
        [] => String::new(),
        _ => tag("properties", "", &properties.iter().map(property).collect::<String>()),
    }
}

/// JSON does not record the types of a class's members.
fn type_of(value: &Json) -> &'static str {
    match value {
        Json::Bool(_) => "bool",
        Json::Number(number) if number.is_f64() => "float",
        Json::Number(_) => "int",
        Json::Object(_) => "class",
        _ => "string",
    }
}

fn data(layer: &Json) -> String {
    let ids = |holder: &Json| match &holder["data"] {
        Json::Array(ids) => {
            let rows = ids.chunks(holder["width"].as_u64().unwrap_or(1).max(1) as usize);
            let row = |row: &[Json]| row.iter().map(Json::to_string).collect::<Vec<_>>().join(",");
            rows.map(row).collect::<Vec<_>>().join(",\n") + "\n"
        }
        base64 => base64.as_str().map(|text| format!("{text}\n")).unwrap_or_default(),
    };
    let chunk = |chunk: &Json| {
        let place = ["x", "y", "width", "height"].map(|key| attribute(key, &chunk[key])).concat();
        tag("chunk", &place, &ids(chunk))
    };
    let encoding = match layer["encoding"] == "base64" {
        true => ["encoding", "compression"].map(|key| attribute(key, &layer[key])).concat(),
        false => attribute("encoding", &"csv".into()),
    };
    tag(
        "data",
        &encoding,
        &(ids(layer) + &list(layer, "chunks").iter().map(chunk).collect::<String>()),
    )
}

/// ` key="value"`, or nothing if there is no value.
fn attribute(key: &str, value: &Json) -> String {
    let text = match value {
        _ if value.is_null() || !is_name(key) => return String::new(),
        Json::Bool(truth) => u8::from(*truth).to_string(),
        Json::String(text) => escaped(text),
        Json::Array(items) => {
            let item =
                |item: &Json| item.as_u64().map(|number| number.to_string()).unwrap_or_default();
            items.iter().map(item).collect::<Vec<_>>().join(",")
        }
        other => escaped(&other.to_string()),
    };
    format!(" {key}=\"{text}\"")
}

fn tag(name: &str, attributes: &str, content: &str) -> String {
    if content.is_empty() {
        return format!("<{name}{attributes}/>\n");
    }
    let indent = |line: &str| if line.trim_start().starts_with('<') { " " } else { "" };
    let content: String = content.lines().flat_map(|line| [indent(line), line, "\n"]).collect();
    format!("<{name}{attributes}>\n{content}</{name}>\n")
}

fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}

/// Whether a key of the JSON may stand as a name in XML, as all of Tiled's own may.
fn is_name(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic())
}
