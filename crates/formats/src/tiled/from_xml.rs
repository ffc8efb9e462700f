//! Tiled's XML, read into the shape of its JSON.

use gridwise_map::tiled::json::push;
use serde_json::{Value as Json, json};

use super::embedded;
use super::schema::{FLAGS, IMAGE, LAYERS, LISTS, NUMBER_LISTS, NUMBERS, PATHS, SHAPES};
use crate::Result;
use crate::text::quoted;
use crate::xml::{self, Node};

/// The JSON of a `<map>` or a `<tileset>`, or of any element within.
pub(super) fn element(node: Node) -> Result<Json> {
    let mut json = json!({});
    for attribute in node.attributes() {
        json[attribute.name()] = attribute_value(node, attribute.name(), attribute.value())?;
    }
    for child in node.children().filter(Node::is_element) {
        add_child(&mut json, child)?;
    }
    Ok(json)
}

fn add_child(json: &mut Json, child: Node) -> Result<()> {
    let name = child.tag_name().name();
    let in_tile = child.parent().is_some_and(|parent| parent.has_tag_name("tile"));
    if let Some((kind, _)) = LAYERS.iter().find(|layer| layer.1 == name) {
        let layer = with(element(child)?, "type", kind);
        match in_tile {
            true => json[name] = layer,
            false => push(json, "layers", layer),
        }
    } else if let Some((key, _, item)) = LISTS.iter().find(|list| list.1 == Some(name)) {
        json[key] = xml::children(child, item).map(element).collect::<Result<_>>()?;
    } else if let Some((key, ..)) = LISTS.iter().find(|list| list.2 == name) {
        push(json, key, element(child)?);
    } else {
        match name {
            "properties" => {
                for property in xml::children(child, "property") {
                    push(json, name, self::property(property)?);
                }
            }
            "data" => add_data(json, child)?,
            "image" => add_image(json, child)?,
            _ if SHAPES.contains(&name) => json[name] = true.into(),
            _ if PATHS.contains(&name) => json[name] = points(child)?,
            "text" => json[name] = with(element(child)?, "text", child.text().unwrap_or_default()),
            _ => json[name] = element(child)?,
        }
    }
    Ok(())
}

/// The JSON of the `<objecttypes>` that were classes before 1.9.
pub(super) fn object_types(node: Node) -> Result<Json> {
    let class = |node: Node| {
        let properties: Result<Json> = xml::children(node, "property").map(property).collect();
        Ok(json!({"name": node.attribute("name"), "properties": properties?}))
    };
    xml::children(node, "objecttype").map(class).collect()
}

fn attribute_value(node: Node, name: &str, text: &str) -> Result<Json> {
    let invalid = || xml::fault(node, format!("{} is not a valid `{name}`", quoted(text)));
    if NUMBERS.contains(&name) {
        number(text).ok_or_else(invalid)
    } else if FLAGS.contains(&name) {
        Ok(matches!(text.trim(), "1" | "true").into())
    } else if NUMBER_LISTS.contains(&name) && text.contains(',') {
        let item = |item: &str| if item.is_empty() { Some(json!(-1)) } else { number(item) };
        text.split(',').map(item).collect::<Option<_>>().ok_or_else(invalid)
    } else {
        Ok(text.into())
    }
}

pub(super) fn number(text: &str) -> Option<Json> {
    let float = || text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    text.trim().parse::<i64>().ok().map(Json::from).or_else(|| float().map(Json::from))
}

/// A `<property>`, or an `<item>` of a list.
fn property(node: Node) -> Result<Json> {
    let kind = node.attribute("type").unwrap_or("string");
    let text = node.attribute("value").or(node.attribute("default")).or(node.text());
    let text = text.unwrap_or_default();
    let value = match kind {
        "bool" => (!matches!(text, "" | "0") && !text.eq_ignore_ascii_case("false")).into(),
        "int" | "float" | "object" if text.is_empty() => 0.into(),
        "int" | "float" | "object" => number(text).unwrap_or_else(|| text.into()),
        "class" => {
            let members = xml::children(node, "properties");
            members
                .flat_map(|it| xml::children(it, "property"))
                .map(property)
                .collect::<Result<_>>()?
        }
        "list" => xml::children(node, "item").map(property).collect::<Result<_>>()?,
        _ => text.into(),
    };
    let mut json = json!({"type": kind, "value": value});
    if node.has_tag_name("property") {
        json["name"] = node.attribute("name").unwrap_or_default().into();
    }
    if let Some(name) = node.attribute("propertytype") {
        json["propertytype"] = name.into();
    }
    Ok(json)
}

fn add_image(json: &mut Json, image: Node) -> Result<()> {
    for &(attribute, key) in IMAGE {
        match (attribute, image.attribute(attribute)) {
            ("trans", Some(color)) => {
                json[key] = format!("#{}", color.trim_start_matches('#')).into()
            }
            (_, Some(text)) => json[key] = attribute_value(image, attribute, text)?,
            (_, None) => {}
        }
    }
    if let Some(data) = xml::children(image, "data").next() {
        let base64: String = data.text().unwrap_or_default().split_whitespace().collect();
        let format = image.attribute("format").unwrap_or("png");
        json["image"] = embedded::Image { format, base64: &base64 }.to_string().into();
    }
    Ok(())
}

fn add_data(layer: &mut Json, data: Node) -> Result<()> {
    for key in ["encoding", "compression"] {
        if let Some(text) = data.attribute(key) {
            layer[key] = text.into();
        }
    }
    let encoding = data.attribute("encoding");
    for chunk in xml::children(data, "chunk") {
        let mut json = json!({"data": tile_ids(chunk, encoding)?});
        for key in ["x", "y", "width", "height"] {
            json[key] = xml::required::<i32>(chunk, key)?.into();
        }
        push(layer, "chunks", json);
    }
    if layer["chunks"].is_null() {
        layer["data"] = tile_ids(data, encoding)?;
    }
    Ok(())
}

/// A list of global tile ids, or their text if that is Base64.
fn tile_ids(node: Node, encoding: Option<&str>) -> Result<Json> {
    let text = node.text().unwrap_or_default().trim();
    let id = |text: &str| {
        let invalid = |_| xml::fault(node, format!("{} is not a tile id", quoted(text)));
        text.parse::<u32>().map(Json::from).map_err(invalid)
    };
    match encoding {
        Some("base64") => Ok(text.into()),
        Some("csv") => {
            text.split(',').map(str::trim).filter(|text| !text.is_empty()).map(id).collect()
        }
        Some(other) => Err(xml::fault(node, format!("{} is not csv or base64", quoted(other)))),
        None => xml::children(node, "tile")
            .map(|tile| id(tile.attribute("gid").unwrap_or("0")))
            .collect(),
    }
}

fn points(node: Node) -> Result<Json> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(json!({"x": number(x)?, "y": number(y)?}))
    };
    let points: Option<_> =
        xml::required::<String>(node, "points")?.split_whitespace().map(point).collect();
    points.ok_or_else(|| xml::fault(node, "the `points` are not pairs of numbers"))
}

fn with(mut json: Json, key: &str, text: &str) -> Json {
    json[key] = text.into();
    json
}
