//! How Tiled's XML and its JSON correspond, where the names alone do not say.

/// XML attributes that are numbers in JSON.
pub(super) const NUMBERS: &[&str] = &[
    "columns",
    "compressionlevel",
    "duration",
    "firstgid",
    "gid",
    "height",
    "hexsidelength",
    "id",
    "margin",
    "nextlayerid",
    "nextobjectid",
    "offsetx",
    "offsety",
    "opacity",
    "parallaxoriginx",
    "parallaxoriginy",
    "parallaxx",
    "parallaxy",
    "pixelsize",
    "probability",
    "rotation",
    "skewx",
    "skewy",
    "spacing",
    "tile",
    "tilecount",
    "tileheight",
    "tileid",
    "tilewidth",
    "width",
    "x",
    "y",
];

/// XML attributes that are 0 or 1, and booleans in JSON.
pub(super) const FLAGS: &[&str] = &[
    "bold",
    "dflip",
    "hflip",
    "infinite",
    "italic",
    "kerning",
    "locked",
    "preferuntransformed",
    "repeatx",
    "repeaty",
    "rotate",
    "strikeout",
    "underline",
    "vflip",
    "visible",
    "wrap",
];

/// XML attributes that are lists of numbers, with a blank for -1.
pub(super) const NUMBER_LISTS: &[&str] = &["terrain", "wangid"];

/// A JSON list's key, the element around its items if there is one, and the element of an item.
pub(super) const LISTS: &[(&str, Option<&str>, &str)] = &[
    ("tilesets", None, "tileset"),
    ("terrains", Some("terraintypes"), "terrain"),
    ("tiles", None, "tile"),
    ("animation", Some("animation"), "frame"),
    ("wangsets", Some("wangsets"), "wangset"),
    ("colors", None, "wangcolor"),
    ("edgecolors", None, "wangedgecolor"),
    ("cornercolors", None, "wangcornercolor"),
    ("wangtiles", None, "wangtile"),
    ("objects", None, "object"),
];

/// Each kind of layer: its JSON `type`, and its element.
pub(super) const LAYERS: &[(&str, &str)] = &[
    ("tilelayer", "layer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

/// The attributes of `<image>`, and the keys that its parent has for them in JSON.
pub(super) const IMAGE: &[(&str, &str)] = &[
    ("source", "image"),
    ("trans", "transparentcolor"),
    ("width", "imagewidth"),
    ("height", "imageheight"),
];

/// Empty elements that give an object's shape, and are `true` in JSON.
pub(super) const SHAPES: &[&str] = &["ellipse", "point", "capsule"];

/// Elements with `points`, which are lists of `{x, y}` in JSON.
pub(super) const PATHS: &[&str] = &["polygon", "polyline"];

/// The order in which the editor writes attributes, so that a converted file differs little.
pub(super) const ORDER: &str = "version tiledversion firstgid source id template name type class \
    orientation renderorder compressionlevel gid tileid x y width height tilewidth tileheight \
    spacing margin tilecount columns infinite hexsidelength staggeraxis staggerindex \
    backgroundcolor nextlayerid nextobjectid";
