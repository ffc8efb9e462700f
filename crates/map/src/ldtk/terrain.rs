//! Walls and costs, of which LDtk knows nothing.
//!
//! What is called `wall` or `walls` is one. All else is said by clauses in the documentation of a
//! layer, which the editor keeps on one line: `terrain: mud=3; symbol: 2=~; sides: 4=north,east`.

use gridwise_grid::{AnyTopology, Topology, Wrap};

use super::{IntValue, Project};
use crate::words::quoted;
use crate::{Entry, Error, Map, Place, Result, Rgba, Sides, limits, tiled};

const WALL: f64 = f64::INFINITY;

/// A value to be added to an IntGrid.
#[derive(Clone, Debug)]
pub struct NewValue {
    /// Its definition.
    pub def: IntValue,
    /// The clauses of documentation that give its terrain.
    pub clauses: Vec<String>,
}

impl NewValue {
    /// The `number` for cells like `entry` of `map`, with this cost. Clauses call it `name`.
    pub fn new(
        number: u32,
        name: &str,
        entry: &Entry,
        cost: Option<f64>,
        map: &Map,
    ) -> Result<Self> {
        if number > IntValue::MAX {
            let most = IntValue::MAX;
            return Err(Error::new(format!(
                "the map has more than the {most} values of an IntGrid"
            )));
        }
        let mut clauses = vec![format!("terrain: {}", rule(name, cost))];
        clauses.extend(entry.known_symbol().map(|symbol| format!("symbol: {name}={symbol}")));
        if entry.open_sides != Sides::ALL {
            let lattice = map.topology(Wrap::NONE, false)?;
            let open = lattice.dirs().filter(|&dir| entry.open_sides.contains(dir));
            let open: Vec<_> = open.map(|dir| lattice.dir_name(dir)).collect();
            clauses.push(format!("sides: {name}={}", open.join(",")));
        }
        let usual =
            if cost == Some(WALL) { Rgba::hex(0x2b2d42) } else { Rgba::category(number as usize) };
        let color = entry.known_color().filter(|color| color.alpha() > 0).unwrap_or(usual);
        let color = color.with_alpha(0xff).to_string().to_uppercase();
        Ok(Self { def: IntValue { value: number, identifier: None, color, group_uid: 0 }, clauses })
    }
}

fn rule(value: &str, cost: Option<f64>) -> String {
    match cost {
        Some(WALL) => format!("{value}=wall"),
        Some(cost) => format!("{value}={cost}"),
        None => format!("{value}=unknown"),
    }
}

impl Project {
    /// The same project, which also gives the cells that each value names its cost. Infinity is a
    /// wall, and a later rule outranks an earlier one.
    pub(crate) fn with_rules<'a>(
        mut self,
        rules: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Self {
        let clauses =
            rules.into_iter().map(|(value, cost)| format!("terrain: {}", rule(value, Some(cost))));
        self.rules.extend(clauses);
        self
    }

    /// The clauses that the documentation of the main layer lacks, for `map` to read back with the
    /// terrain that rules gave it. There are none if the rules change nothing.
    pub(super) fn new_rules(&self) -> Result<Vec<String>> {
        if self.rules.is_empty() {
            return Ok(Vec::new());
        }
        let costs = |rules: &[String]| -> Result<Vec<_>> {
            let map = Self { rules: rules.to_vec(), ..self.clone() }.into_map()?;
            Ok(map.legend().iter().map(|entry| entry.cost).collect())
        };
        Ok(if costs(&self.rules)? == costs(&[])? { Vec::new() } else { self.rules.clone() })
    }

    /// Gives the entries their terrain. If anything speaks of that, what nothing speaks of costs 1.
    pub(super) fn apply_terrain(&self, map: &mut Map) -> Result<()> {
        // The main layer has the last word, since new clauses go there.
        let main = self.main_layer();
        let layers = self.level.layers.iter().filter(|layer| layer.def_uid != main.def_uid);
        let docs =
            layers.chain([main]).filter_map(|it| self.defs.layer(it.def_uid)?.doc.as_deref());
        let clauses = docs.flat_map(str::lines).flat_map(|line| line.split("; "));
        let clauses = clauses.chain(self.rules.iter().map(String::as_str));
        let clauses = clauses.filter_map(|line| line.trim_start().split_once(": "));
        let clauses = clauses.filter(|(key, rest)| {
            ["terrain", "symbol", "sides"].contains(key) && rest.contains('=')
        });
        let clauses: Vec<_> = clauses.collect();

        let is_spoken_of = map.legend().iter().any(is_called_wall)
            || clauses.iter().any(|(key, rest)| *key == "terrain" && !rest.ends_with("=unknown"));
        for entry in map.legend_mut().iter_mut().filter(|_| is_spoken_of) {
            let is_wall = is_called_wall(entry);
            entry.cost = Some(if is_wall { WALL } else { 1.0 });
            entry.is_assumed = !is_wall && !entry.is_named("0");
        }
        let names: usize = map.legend().iter().map(|entry| entry.aliases.len() + 16).sum();
        limits::SHAPE_TESTS.check(names.saturating_mul(clauses.len()))?;
        let lattice = map.topology(Wrap::NONE, false)?;
        for (key, rest) in clauses {
            apply(key, rest, map.legend_mut(), &lattice)
                .map_err(|error| error.at(Place::Part("a layer's documentation".into())))?;
        }
        Ok(())
    }
}

fn is_called_wall(entry: &Entry) -> bool {
    entry.aliases.iter().filter_map(|alias| alias.split_once(':')).any(|(kind, name)| {
        matches!(kind, "terrain" | "group" | "tag")
            && ["wall", "walls"].iter().any(|word| name.eq_ignore_ascii_case(word))
    })
}

/// Applies the clause `key: rest`.
fn apply(key: &str, rest: &str, legend: &mut [Entry], lattice: &AnyTopology) -> Result<()> {
    // A symbol may be `=` or a space, and in a rule the value may hold `=`.
    let (value, said) = if key == "terrain" { rest.rsplit_once('=') } else { rest.split_once('=') }
        .unwrap_or_default();
    let named = legend.iter_mut().filter(|entry| entry.is_named(value));
    match key {
        "terrain" => {
            let cost = if said == "unknown" { None } else { Some(tiled::parse_rule(rest)?.1) };
            named.for_each(|entry| (entry.cost, entry.is_assumed) = (cost, false));
        }
        "symbol" => {
            let symbol = said
                .parse()
                .map_err(|_| Error::new(format!("{} is not one character", quoted(said))))?;
            named.for_each(|entry| entry.symbol = entry.symbol.or(Some(symbol)));
        }
        _ => {
            let side = |name: &str| {
                lattice
                    .dir_named(name)
                    .ok_or_else(|| Error::new(format!("a cell has no side {}", quoted(name))))
            };
            let sides = said.split([',', ' ']).filter(|name| !name.is_empty()).map(side);
            let sides = sides.collect::<Result<Sides>>()?;
            named.for_each(|entry| entry.open_sides = sides);
        }
    }
    Ok(())
}
