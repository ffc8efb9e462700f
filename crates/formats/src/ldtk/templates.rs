//! The JSON of what is added to a project, with the editor's own defaults.

use serde_json::{Value as Json, json};

/// The version of the format.
const VERSION: &str = "1.5.3";
const BACKGROUND: &str = "#E8E4D8";

/// A project of one world, without layers or levels.
pub(super) fn project(iid: &str, world_iid: &str, side: u32) -> Json {
    let mut project = json!({
        "__header__": {
            "fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": VERSION,
            "appAuthor": "Sebastien 'deepnight' Benard", "url": "https://ldtk.io",
            "doc": "https://ldtk.io/json", "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
        },
        "iid": iid, "dummyWorldIid": world_iid, "jsonVersion": VERSION, "appBuildId": 473703,
        "nextUid": 0, "identifierStyle": "Capitalize", "levelNamePattern": "Level_%idx",
        "toc": [], "worlds": [], "levels": [], "flags": [], "customCommands": [],
        "defs": {"layers": [], "entities": [], "tilesets": [], "enums": [], "externalEnums": [], "levelFields": []},
    });
    let settings = json!({
        "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256,
        "defaultLevelWidth": 256, "defaultLevelHeight": 256, "defaultGridSize": side,
        "defaultEntityWidth": side, "defaultEntityHeight": side, "defaultPivotX": 0, "defaultPivotY": 0,
        "bgColor": "#40465B", "defaultLevelBgColor": BACKGROUND, "tutorialDesc": null,
        "minifyJson": false, "externalLevels": false, "exportTiled": false, "simplifiedExport": false,
        "imageExportMode": "None", "exportLevelBg": true, "pngFilePattern": null,
        "backupOnSave": false, "backupLimit": 10, "backupRelPath": null,
    });
    merge(&mut project, settings);
    project
}

/// A level without layers.
pub(super) fn level(uid: i64, iid: &str, [width, height]: [i64; 2]) -> Json {
    json!({
        "identifier": "Level_0", "useAutoIdentifier": true, "iid": iid, "uid": uid,
        "worldX": 0, "worldY": 0, "worldDepth": 0, "pxWid": width, "pxHei": height,
        "bgColor": null, "__bgColor": BACKGROUND, "__smartColor": "#ADADB5",
        "bgRelPath": null, "bgPos": null, "__bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5,
        "externalRelPath": null, "fieldInstances": [], "layerInstances": [], "__neighbours": [],
    })
}

/// The definition of a layer of the type `kind`.
pub(super) fn layer_def(uid: i64, name: &str, kind: &str, side: i64) -> Json {
    json!({
        "__type": kind, "type": kind, "identifier": name, "uid": uid, "doc": null, "gridSize": side,
        "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1,
        "hideInList": false, "hideFieldsWhenInactive": true, "canSelectWhenInactive": true,
        "renderInWorldView": true, "useAsyncRender": false, "uiColor": null, "uiFilterTags": [],
        "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true,
        "requiredTags": [], "excludedTags": [], "intGridValues": [], "intGridValuesGroups": [],
        "autoRuleGroups": [], "autoSourceLayerDefUid": null, "autoTilesKilledByOtherLayerUid": null,
        "biomeFieldUid": null, "tilesetDefUid": null, "tilePivotX": 0, "tilePivotY": 0,
    })
}

/// An empty layer of that definition, in a level of this size in pixels.
pub(super) fn layer(def: &Json, iid: &str, level_uid: i64, pixels: [i64; 2]) -> Json {
    let side = def["gridSize"].as_i64().unwrap_or(1);
    let [width, height] = pixels.map(|length| (length + side - 1) / side);
    json!({
        "__identifier": def["identifier"], "__type": def["type"], "layerDefUid": def["uid"],
        "__cWid": width, "__cHei": height, "__gridSize": side, "__opacity": 1, "visible": true,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "pxOffsetX": 0, "pxOffsetY": 0,
        "__tilesetDefUid": def["tilesetDefUid"], "__tilesetRelPath": null, "overrideTilesetUid": null,
        "iid": iid, "levelId": level_uid, "seed": 0, "optionalRules": [],
        "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": [],
    })
}

/// The definition of a tileset whose image has so many columns and rows of tiles.
pub(super) fn tileset(uid: i64, path: &str, side: u32, [columns, rows]: [u32; 2]) -> Json {
    json!({
        "identifier": "Tiles", "uid": uid, "relPath": path, "embedAtlas": null,
        "__cWid": columns, "__cHei": rows, "pxWid": columns * side, "pxHei": rows * side,
        "tileGridSize": side, "spacing": 0, "padding": 0, "tags": [], "tagsSourceEnumUid": null,
        "enumTags": [], "customData": [], "savedSelections": [], "cachedPixelData": null,
    })
}

/// The definition of an entity that is one cell large, and as yet has no field.
pub(super) fn entity_def(uid: i64, name: &str, color: &str, side: i64) -> Json {
    json!({
        "identifier": name, "uid": uid, "doc": null, "tags": [], "fieldDefs": [], "exportToToc": false,
        "width": side, "height": side, "pivotX": 0.5, "pivotY": 0.5, "allowOutOfBounds": false,
        "resizableX": false, "resizableY": false, "keepAspectRatio": false,
        "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null,
        "color": color, "renderMode": "Rectangle", "showName": true, "hollow": false,
        "fillOpacity": 0.5, "lineOpacity": 1, "tileOpacity": 1, "tileRenderMode": "FitInside",
        "tilesetId": null, "tileRect": null, "uiTileRect": null, "nineSliceBorders": [],
        "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
    })
}

/// The definition of a field of the type `String` or `EntityRef`, which may be null.
pub(super) fn field_def(uid: i64, name: &str, kind: &str) -> Json {
    let shown = if kind == "EntityRef" { "RefLinkBetweenCenters" } else { "Hidden" };
    json!({
        "identifier": name, "uid": uid, "doc": null, "__type": kind, "type": format!("F_{kind}"),
        "canBeNull": true, "defaultOverride": null, "exportToToc": false, "searchable": false,
        "isArray": false, "arrayMinLength": null, "arrayMaxLength": null,
        "editorDisplayMode": shown, "editorDisplayScale": 1, "editorDisplayPos": "Above",
        "editorLinkStyle": "CurvedArrow", "editorDisplayColor": null, "editorAlwaysShow": false,
        "editorShowInWorld": true, "editorCutLongValues": true, "useForSmartColor": false,
        "editorTextSuffix": null, "editorTextPrefix": null, "textLanguageMode": null,
        "min": null, "max": null, "regex": null, "acceptFileTypes": null, "tilesetUid": null,
        "symmetricalRef": false, "autoChainRef": false, "allowOutOfLevelRef": false,
        "allowedRefs": "Any", "allowedRefsEntityUid": null, "allowedRefTags": [],
    })
}

fn merge(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}
