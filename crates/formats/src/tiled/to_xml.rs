//! Tiled's JSON, written as its XML.

use std::io::Result;

use gridwise_map::tiled::json::list;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use serde_json::Value as Json;

use super::schema::{IMAGE, LAYERS, LISTS, NUMBER_LISTS, ORDER, PATHS, SHAPES};
use super::{embedded, upgrade};
use crate::xml::printable;

/// The bytes of a `.tmx` file.
pub(super) fn document(map: &Json) -> Vec<u8> {
    let mut writer = quick_xml::Writer::new_with_indent(Vec::new(), ' ', 1);
    let declaration = Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None));
    let written =
        writer.write_event(declaration).and_then(|()| element("map", map).write(&mut writer));
    written.expect("writing to memory does not fail");
    [writer.into_inner(), b"\n".to_vec()].concat()
}

#[derive(Default)]
struct Element<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, String)>,
    text: String,
    children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    fn new(name: &'a str, children: Vec<Self>) -> Self {
        Self { name, children, ..Self::default() }
    }

    /// Adds an attribute, unless there is no value.
    fn with(mut self, key: &'a str, value: &Json) -> Self {
        let text = match value {
            Json::Null => return self,
            Json::Bool(truth) => u8::from(*truth).to_string(),
            Json::String(text) => text.clone(),
            Json::Array(items) => {
                let item = |item: &Json| item.as_u64().map(|it| it.to_string()).unwrap_or_default();
                items.iter().map(item).collect::<Vec<_>>().join(",")
            }
            other => other.to_string(),
        };
        self.attributes.push((key, text));
        self
    }

    fn write(&self, writer: &mut quick_xml::Writer<Vec<u8>>) -> Result<()> {
        let mut start = BytesStart::new(self.name);
        for (key, value) in &self.attributes {
            start.push_attribute((*key, printable(value)));
        }
        if self.text.is_empty() && self.children.is_empty() {
            return writer.write_event(Event::Empty(start));
        }
        writer.write_event(Event::Start(start))?;
        if !self.text.is_empty() {
            writer.write_event(Event::Text(BytesText::new(&printable(&self.text))))?;
        }
        self.children.iter().try_for_each(|child| child.write(writer))?;
        writer.write_event(Event::End(BytesEnd::new(self.name)))
    }
}

fn element<'a>(name: &'a str, json: &'a Json) -> Element<'a> {
    let mut attributes: Vec<_> =
        entries(json).filter(|(key, _)| is_attribute(name, json, key)).collect();
    attributes.sort_by_cached_key(|(key, _)| {
        ORDER.split(' ').position(|it| it == *key).unwrap_or(usize::MAX)
    });
    let mut element = Element::new(name, children(name, json));
    for (key, value) in attributes {
        element = element.with(key, value);
    }
    if name == "text" {
        element.text = json["text"].as_str().unwrap_or_default().to_owned();
    }
    element
}

/// Whether a key of the element called `name` is an attribute, and is worth writing.
fn is_attribute(name: &str, json: &Json, key: &str) -> bool {
    let is_layer = LAYERS.iter().any(|layer| layer.1 == name);
    // What an instance of a template says outranks the template, even if it is the default.
    let has_defaults = is_layer || name == "object" && json["template"].is_null();
    let value = &json[key];
    match key {
        "type" if is_layer || name == "map" || name == "tileset" => false,
        "version" | "tiledversion" => name == "map",
        "data" | "encoding" | "compression" | "text" => false,
        "x" | "y" if is_layer => value != 0,
        "name" | "type" if has_defaults => value != "",
        "rotation" if has_defaults => value != 0,
        "width" | "height" if has_defaults => json["width"] != 0 || json["height"] != 0,
        "opacity" if has_defaults => value != 1,
        "visible" if has_defaults => value != true,
        "draworder" => value != "topdown",
        "margin" | "spacing" => value != 0,
        key if SHAPES.contains(&key) || IMAGE.iter().any(|image| image.1 == key) => false,
        key => NUMBER_LISTS.contains(&key) || !(value.is_array() || value.is_object()),
    }
}

fn children<'a>(name: &str, json: &'a Json) -> Vec<Element<'a>> {
    let mut children = Vec::from_iter(properties(list(json, "properties")));
    if let Some(source) = json["image"].as_str() {
        children.push(image(json, source));
    }
    for (key, value) in entries(json) {
        match value {
            Json::Object(_) => children.push(element(key, value)),
            Json::Bool(true) if SHAPES.contains(&key) => {
                children.push(Element::new(key, Vec::new()))
            }
            Json::Array(points) if PATHS.contains(&key) => {
                let points: Vec<_> =
                    points.iter().map(|at| format!("{},{}", at["x"], at["y"])).collect();
                children
                    .push(Element::new(key, Vec::new()).with("points", &points.join(" ").into()));
            }
            _ => {}
        }
    }
    for (key, around, item) in LISTS {
        let items: Vec<_> = list(json, key).iter().map(|json| element(item, json)).collect();
        match around {
            Some(around) if !items.is_empty() => children.push(Element::new(around, items)),
            _ => children.extend(items),
        }
    }
    for layer in list(json, "layers") {
        let kind = LAYERS.iter().find(|kind| layer["type"] == kind.0);
        children.extend(kind.map(|kind| element(kind.1, layer)));
    }
    if name == "layer" {
        children.push(data(json));
    }
    children
}

fn image<'a>(owner: &Json, source: &str) -> Element<'a> {
    let mut image = Element::new("image", Vec::new());
    image = match embedded::Image::parse(source) {
        Some(embedded) => {
            let data = Element { name: "data", text: embedded.base64.into(), ..Element::default() };
            image.children.push(data.with("encoding", &"base64".into()));
            image.with("format", &embedded.format.into())
        }
        None => image.with("source", &owner["image"]),
    };
    let clear = owner["transparentcolor"].as_str().map(|color| color.trim_start_matches('#'));
    image
        .with("trans", &clear.into())
        .with("width", &owner["imagewidth"])
        .with("height", &owner["imageheight"])
}

fn properties(properties: &[Json]) -> Option<Element<'_>> {
    let properties: Vec<_> = properties.iter().map(|json| property("property", json)).collect();
    (!properties.is_empty()).then(|| Element::new("properties", properties))
}

/// A `property`, or an `item` of a list.
fn property<'a>(name: &'a str, json: &'a Json) -> Element<'a> {
    let (kind, parts) = (upgrade::type_of(json), list(json, "value"));
    let (children, value) = match (kind, &json["value"]) {
        ("class", _) => (Vec::from_iter(properties(parts)), Json::Null),
        ("list", _) => (parts.iter().map(|item| property("item", item)).collect(), Json::Null),
        (_, Json::Bool(truth)) => (Vec::new(), truth.to_string().into()),
        (_, value) => (Vec::new(), value.clone()),
    };
    Element::new(name, children)
        .with("name", &json["name"])
        .with("type", &Some(kind).filter(|&kind| kind != "string").into())
        .with("propertytype", &json["propertytype"])
        .with("value", &value)
}

fn data(layer: &Json) -> Element<'_> {
    let ids = |holder: &Json| match &holder["data"] {
        Json::Array(ids) => {
            let rows = ids.chunks(holder["width"].as_u64().unwrap_or(1).max(1) as usize);
            let row = |row: &[Json]| row.iter().map(Json::to_string).collect::<Vec<_>>().join(",");
            format!("\n{}\n", rows.map(row).collect::<Vec<_>>().join(",\n"))
        }
        base64 => base64.as_str().map(|text| format!("\n{text}\n")).unwrap_or_default(),
    };
    let chunk = |chunk| Element { text: ids(chunk), ..element("chunk", chunk) };
    let chunks = list(layer, "chunks").iter().map(chunk).collect();
    let data = Element { text: ids(layer), ..Element::new("data", chunks) };
    match layer["encoding"] == "base64" {
        true if layer["compression"] == "" => data.with("encoding", &layer["encoding"]),
        true => {
            data.with("encoding", &layer["encoding"]).with("compression", &layer["compression"])
        }
        false => data.with("encoding", &"csv".into()),
    }
}

/// The entries whose keys may stand as names in XML, as all of Tiled's own may.
fn entries(json: &Json) -> impl Iterator<Item = (&str, &Json)> {
    let entries = json.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
    entries.filter(|(key, _)| {
        key.starts_with(|first: char| first.is_ascii_alphabetic())
            && !key.starts_with("xml")
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    })
}
