//! `gridwise wfc inspect`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::wfc::{self, Inspection};
use gridwise_level::{Design, Ground, Style};
use gridwise_render::Terminal;
use serde_json::Value as Json;

use super::Sources;
use crate::flags::picture_name;
use crate::output::{Outcome, Output, table};
use crate::workspace::Workspace;

/// The most tiles that are listed or drawn unless they are asked for by name.
const MOST_SHOWN: usize = 256;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Inspect {
    /// Draw each tile with its neighbours, or a style's ground and objects, to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    inspect: wfc::Inspect,

    #[command(flatten)]
    sources: Sources,
}

impl Inspect {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let (context, title) = (workspace.context(), wfc::title(&self.sources.paths));
        let source = wfc::load(&self.sources.paths, &self.sources.options, &context)?;
        let rules = self.inspect.run(&source)?;
        if let Some(path) = &self.out {
            workspace.save(path, rules.drawing(&title, MOST_SHOWN)?.encode_for(path)?)?;
        }
        let found = source.style().filter(|_| !rules.is_chosen).map(findings).transpose()?;
        let json = if output.is_json() { rules.json(&context)? } else { Json::Null };
        output.answer(&json, |terminal| {
            let body = if rules.is_chosen {
                rules.tiles.iter().map(|&tile| neighborhood(&rules, tile, terminal)).collect()
            } else {
                found.clone().unwrap_or_else(|| overview(&rules, terminal))
            };
            format!(
                "{body}{title}: {}",
                rules.caption(if found.is_some() { usize::MAX } else { MOST_SHOWN })
            )
        })?;
        rules.warn(&context);
        Ok(Outcome::Answered)
    }
}

/// The kinds of ground, and the objects.
fn findings(style: &Style) -> Result<String> {
    let ground = |it: Ground| {
        let traits = [(it.is_wall, "wall"), (it.is_joined, "joined")].into_iter().filter(|it| it.0);
        let traits: Vec<&str> = traits.map(|it| it.1).collect();
        vec![it.name, format!("{:.1}%", 100.0 * it.share), it.color.to_string(), traits.join(", ")]
    };
    let object =
        |it: Design| vec![it.name, it.map.size().to_string(), it.count.to_string(), it.ground];
    let mut text =
        table(&["ground", "share", "colour", ""], style.grounds().into_iter().map(ground));
    let designs = style.designs()?;
    if !designs.is_empty() {
        text += "\n";
        text += &table(
            &["object", "size", "copies", "on"],
            designs.into_iter().take(MOST_SHOWN).map(object),
        );
    }
    Ok(text)
}

fn overview(inspection: &Inspection, terminal: Terminal) -> String {
    let (rules, sheet) = (inspection.source.rules(), &inspection.sheet);
    let (tiles, sides) = (inspection.shown(MOST_SHOWN), sheet.sides());
    if rules.pattern_size() > 1 {
        return sheet.gallery(tiles, terminal);
    }
    let room = (terminal.width.min(140).saturating_sub(32) / sides.len()).max(8);
    let row = |&tile: &usize| {
        let mut row = vec![sheet.name(tile), rules.weights()[tile].to_string()];
        for &(dir, _) in sides {
            row.push(names(inspection, &Vec::from_iter(rules.neighbors(tile, dir)), room));
        }
        row
    };
    let heading = ["tile", "weight"].into_iter().chain(sides.iter().map(|(_, name)| name.as_str()));
    table(&heading.collect::<Vec<_>>(), tiles.iter().map(row))
}

fn neighborhood(inspection: &Inspection, tile: usize, terminal: Terminal) -> String {
    let (rules, sheet) = (inspection.source.rules(), &inspection.sheet);
    let show = |tiles: &[usize]| match rules.pattern_size() > 1 && !tiles.is_empty() {
        true => format!("\n{}", sheet.gallery(tiles, terminal)),
        false => format!(" {}\n", names(inspection, tiles, usize::MAX)),
    };
    let mut text = format!("{}:{}", inspection.noun(), show(&[tile]));
    for (dir, name) in sheet.sides() {
        text += &format!("{name}:{}", show(&Vec::from_iter(rules.neighbors(tile, *dir))));
    }
    text + "\n"
}

/// As many names as fit in `room` characters, and how many more there are.
fn names(inspection: &Inspection, tiles: &[usize], room: usize) -> String {
    let mut text = String::new();
    for (shown, &tile) in tiles.iter().enumerate() {
        let (name, left) = (inspection.sheet.name(tile), tiles.len() - shown);
        if shown > 0 && text.len() + name.len() + if left > 1 { 6 } else { 2 } > room {
            return format!("{text} +{left}");
        }
        text += &if shown > 0 { format!(", {name}") } else { name };
    }
    if tiles.is_empty() { "nothing".into() } else { text }
}
