//! The options of each request, read from the declarations that also make the command's flags.

use std::any::TypeId;

use clap::{Arg, ArgAction, Args, Command};
use gridwise_api::{Effort, Seconds, battleship, game, grid, halite, level, path, wfc};
use gridwise_grid::{Point3, Size, Size3};
use gridwise_level::LoadOptions;

/// What has no meaning in a game: threads, lists of edges, a second file, and bots as processes.
const LEFT_OUT: &str = "threads graph directed cost_column heights show_search \
    memory bots override_names turn_time start_time no_timeout";

/// The options of one call.
pub(crate) struct Group {
    pub(crate) name: &'static str,
    pub(crate) options: Vec<Field>,
}

pub(crate) struct Field {
    /// In snake case.
    pub(crate) name: String,
    pub(crate) help: String,
    pub(crate) kind: Kind,
    pub(crate) is_list: bool,
}

pub(crate) enum Kind {
    Switch,
    Integer,
    /// An integer of 64 bits.
    Wide,
    Number,
    Size,
    Point,
    /// A point, or a mark such as `S`.
    Place,
    /// Text, with the usual words for it if there are any.
    Text(Vec<String>),
}

/// The groups of generation and navigation.
pub(crate) fn for_games() -> Vec<Group> {
    vec![
        group::<grid::Reading>("ReadOptions"),
        group::<grid::TerrainOptions>("TerrainOptions"),
        group::<LoadOptions>("LoadOptions"),
        group::<wfc::Generate>("GenerateOptions"),
        group::<game::LevelOptions>("LevelOptions"),
        group::<game::CostOptions>("CostOptions"),
        group::<game::RoutingOptions>("RoutingOptions"),
        group::<path::Field>("FieldOptions"),
        group::<game::MemberOptions>("MemberOptions"),
        group::<Effort>("Effort"),
    ]
}

pub(crate) fn all() -> Vec<Group> {
    let mut groups = for_games();
    groups.extend([
        group::<path::ViewOptions>("ViewOptions"),
        group::<level::Sketch>("SketchOptions"),
        group::<level::Inspect>("InspectOptions"),
        group::<level::Furnish>("FurnishOptions"),
        group::<battleship::RuleOptions>("RuleOptions"),
        group::<battleship::OddsRequest>("OddsOptions"),
        group::<battleship::AdviceRequest>("AdviceOptions"),
        group::<battleship::DuelRequest>("DuelOptions"),
        group::<battleship::HideRequest>("HideOptions"),
        group::<halite::Play>("GameOptions"),
        group::<halite::Observe>("ObserveOptions"),
    ]);
    groups
}

fn group<Request: Args>(name: &'static str) -> Group {
    let command = Request::augment_args(Command::default());
    let is_offered = |flag: &&Arg| !LEFT_OUT.split_whitespace().any(|it| flag.get_id() == it);
    Group { name, options: command.get_arguments().filter(is_offered).map(field).collect() }
}

fn field(flag: &Arg) -> Field {
    let (kind, mut help) =
        (kind(flag), flag.get_help().map(ToString::to_string).unwrap_or_default());
    if let (Kind::Text(words), Some([form])) = (&kind, flag.get_value_names())
        && words.is_empty()
    {
        help += &format!(" [written: {form}]");
    }
    if let [default] = flag.get_default_values() {
        help += &format!(" [default: {}]", default.display());
    }
    let is_list = matches!(flag.get_action(), ArgAction::Append);
    Field { name: flag.get_id().to_string(), help, kind, is_list }
}

fn kind(flag: &Arg) -> Kind {
    let parsed = flag.get_value_parser().type_id();
    let is_any = |types: &[TypeId]| types.iter().any(|known| parsed == *known);
    macro_rules! is {
        ($($type:ty),*) => { is_any(&[$(TypeId::of::<$type>()),*]) };
    }
    if is!(bool) {
        Kind::Switch
    } else if is!(u8, u16, u32, i32, usize) {
        Kind::Integer
    } else if is!(u64) {
        Kind::Wide
    } else if is!(f64, Seconds) {
        Kind::Number
    } else if is!(Size, Size3) {
        Kind::Size
    } else if is!(Point3) {
        Kind::Point
    } else if is!(path::Place) {
        Kind::Place
    } else {
        Kind::Text(flag.get_possible_values().iter().map(|word| word.get_name().into()).collect())
    }
}
