//! The constants under their official names, as in a constants file, a replay and a bot's greeting.

use std::path::Path;

use gridwise_formats::text::quoted;
use gridwise_formats::{Error, Files, Result, limits};
use gridwise_halite::{Constants, MAX_PLAYERS, State, default_side};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub(super) type Object = Map<String, Value>;

/// The default side that the official engine prints before it has a seed.
const UNSEEDED_SIDE: u32 = 48;

/// Reads a constants file. Constants that it leaves out keep the contest's values.
pub fn load_constants(files: &dyn Files, path: &Path) -> Result<Constants> {
    files.parse_text(path, |text| {
        limits::HANDWRITTEN_BYTES.check(text.len())?;
        changed_constants(&serde_json::from_str(text)?)
    })
}

/// The contest's constants, with these changed by their official names.
pub fn changed_constants(changes: &Map<String, Value>) -> Result<Constants> {
    let known = to_object(&Constants::default(), UNSEEDED_SIDE);
    // A bot's greeting is a constants file too, with the seed and the size added.
    let greeting_keys = ["game_seed", "map_height", "map_width"];
    for (name, value) in changes {
        if !known.contains_key(name) && !greeting_keys.contains(&name.as_str()) {
            let (name, names) = (quoted(name), NAMES.join(", "));
            return Err(Error::new(format!("there is no constant {name}: choose from {names}")));
        }
        if value.is_null() {
            return Err(Error::new(format!("{name} must be a number, not null, nan or infinity")));
        }
    }
    from_object(changes)
}

/// The constants as one line of JSON, which is also a constants file.
pub fn constants_to_json(constants: &Constants) -> String {
    Value::Object(to_object(constants, UNSEEDED_SIDE)).to_string()
}

/// The first line that a bot is sent in a game with this state, without its end.
pub fn greeting_to_json(state: &State) -> String {
    let mut object = to_object(state.constants(), default_side(state.seed()));
    object.insert("game_seed".into(), state.seed().into());
    object.insert("map_height".into(), state.size().height().into());
    object.insert("map_width".into(), state.size().width().into());
    Value::Object(object).to_string()
}

/// The constants and the seed in such a line.
pub fn read_greeting(line: &str) -> Result<(Constants, u32)> {
    let object: Object = serde_json::from_str(line)
        .map_err(|_| Error::new("expected the constants, as a JSON object"))?;
    Ok((from_object(&object)?, value(&object, "game_seed")?.unwrap_or(0)))
}

/// Defines both conversions from one table of names.
macro_rules! official_names {
    ($($name:literal = $field:ident,)*) => {
        const NAMES: &[&str] = &[$($name),*];

        fn write_fields(constants: &Constants, object: &mut Object) {
            $(object.insert($name.into(), constants.$field.into());)*
        }

        fn read_fields(object: &Object, constants: &mut Constants) -> Result<()> {
            $(constants.$field = value(object, $name)?.unwrap_or(constants.$field);)*
            Ok(())
        }
    };
}

official_names! {
    "DROPOFF_COST" = dropoff_cost,
    "EXTRACT_RATIO" = extract_ratio,
    "FACTOR_EXP_1" = noise_exponent,
    "FACTOR_EXP_2" = map_exponent,
    "INITIAL_ENERGY" = initial_bank,
    "INSPIRATION_ENABLED" = inspiration_enabled,
    "INSPIRATION_RADIUS" = inspiration_radius,
    "INSPIRATION_SHIP_COUNT" = inspiration_ship_count,
    "INSPIRED_BONUS_MULTIPLIER" = inspired_bonus_multiplier,
    "INSPIRED_EXTRACT_RATIO" = inspired_extract_ratio,
    "INSPIRED_MOVE_COST_RATIO" = inspired_move_cost_ratio,
    "MAX_CELL_PRODUCTION" = max_peak_halite,
    "MAX_ENERGY" = max_cargo,
    "MAX_TURNS" = max_turns,
    "MAX_TURN_THRESHOLD" = max_turn_threshold,
    "MIN_CELL_PRODUCTION" = min_peak_halite,
    "MIN_TURNS" = min_turns,
    "MIN_TURN_THRESHOLD" = min_turn_threshold,
    "MOVE_COST_RATIO" = move_cost_ratio,
    "NEW_ENTITY_ENERGY_COST" = ship_cost,
    "PERSISTENCE" = persistence,
    "STRICT_ERRORS" = strict,
}

pub(super) fn to_object(constants: &Constants, default_side: u32) -> Object {
    // These change nothing here, but starter kits and viewers read them.
    let inert: [(&str, Value); 7] = [
        ("CAPTURE_ENABLED", false.into()),
        ("CAPTURE_RADIUS", 3.into()),
        ("DEFAULT_MAP_HEIGHT", default_side.into()),
        ("DEFAULT_MAP_WIDTH", default_side.into()),
        ("DROPOFF_PENALTY_RATIO", 4.into()),
        ("MAX_PLAYERS", MAX_PLAYERS.into()),
        ("SHIPS_ABOVE_FOR_CAPTURE", 3.into()),
    ];
    let mut object = inert.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    write_fields(constants, &mut object);
    object.sort_keys();
    object
}

pub(super) fn from_object(object: &Object) -> Result<Constants> {
    if value(object, "CAPTURE_ENABLED")? == Some(true) {
        return Err(Error::new(
            "CAPTURE_ENABLED is true, but capturing ships, which the contest left out, is not supported",
        ));
    }
    let mut constants = Constants::default();
    read_fields(object, &mut constants)?;
    constants.check()?;
    Ok(constants)
}

/// The entry called `name`, if there is one. A whole number may be written as `500.0`.
fn value<T: DeserializeOwned>(object: &Object, name: &str) -> Result<Option<T>> {
    let Some(value) = object.get(name) else { return Ok(None) };
    let whole = value.as_f64().filter(|number| number.fract() == 0.0);
    let read = T::deserialize(whole.map_or_else(|| value.clone(), |number| (number as i64).into()));
    read.map(Some).map_err(|cause| {
        let cause =
            cause.to_string().replace("u32", "a whole number from 0").replace("f64", "a number");
        Error::new(format!("{name}: {cause}"))
    })
}
