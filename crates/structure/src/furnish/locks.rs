//! Doors and keys.
//!
//! The doors part the map into zones of about equal size, and stand in doorways if they can. Each key
//! lies in the zone that ends at its door, far off the way to the exit. So the locks open in one order.

use gridwise_grid::Cell;
use gridwise_map::Result;

use super::Lock;
use super::ends::Way;
use super::gates::{Gate, least_before};
use super::site::Site;

/// A key is at least this share as far off the way as any cell of its zone.
const OFF_THE_WAY: f64 = 0.5;

pub(super) fn place(site: &mut Site, way: &Way, count: usize) -> Result<Vec<Lock>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let doors = doors(site, way, count);
    let mut is_door = vec![false; site.ground.len()];
    for &door in &doors {
        is_door[door] = true;
        site.doorways.wings(door).iter().for_each(|&wing| is_door[wing] = true);
        site.take(door);
    }
    site.sweep(way.start)?;
    let direct: Vec<usize> = site.flood.way_back(way.exit).collect();
    // By cell: the doors that must be open to reach it.
    let mut zones = vec![0; site.ground.len()];
    site.flood.clear();
    for (zone, &entrance) in (0_u32..).zip([way.start].iter().chain(&doors)) {
        let before = site.flood.reached().len();
        site.flood.spread([entrance], |cell| !is_door[cell]);
        site.flood.reached().skip(before).for_each(|cell| zones[cell] = zone);
    }
    site.flood.clear();
    site.flood.spread(direct, |_| true);
    let mut members = vec![Vec::new(); count + 1];
    for cell in site.flood.reached().filter(|&cell| site.is_free(cell)) {
        members[zones[cell] as usize].push(cell);
    }

    // A zone without a free cell has its key in an earlier one.
    let (mut locks, mut earlier) = (Vec::new(), Vec::new());
    for (door, mut members) in doors.into_iter().zip(members) {
        let spots = site.far_spots(members.iter().rev().copied(), OFF_THE_WAY);
        let key = site.rng.choose(&spots).copied().or_else(|| earlier.pop());
        let key = key.expect("a door has a free cell before it for each key");
        members.retain(|&cell| cell != key);
        earlier.extend(members);
        site.take(key);
        locks.push(Lock { key: site.cell(key), door: site.cell(door) });
    }
    Ok(locks)
}

fn doors(site: &mut Site, way: &Way, count: usize) -> Vec<usize> {
    // A zone may be a little small, for its door to stand in a doorway.
    let (gates, gap) = (&way.gates[..], way.gap - way.gap / 8);
    // By door: the gates that leave enough for the later doors.
    let mut ends = vec![gates.len(); count];
    for door in (1..count).rev() {
        let last = ends[door] - 1;
        ends[door - 1] =
            gates[..last].partition_point(|gate| gate.before + gap <= gates[last].before);
    }
    let (mut doors, mut next, mut last) = (Vec::new(), 0, 0);
    for (door, &end) in ends.iter().enumerate() {
        let least = least_before(door, last, gap);
        let first = next + gates[next..end].partition_point(|gate| gate.before < least);
        let zone = (way.free_cells - last) as f64 / (count - door + 1) as f64;
        let wished = last as f64 + zone * (0.75 + 0.5 * site.rng.unit());
        let near = gates[first..end].partition_point(|gate| (gate.before as f64) < wished + zone);
        let flaw = |gate: Gate| (gate.before as f64 - wished).abs() / zone + flaw(site, gate.cell);
        // The first gate past those may be a room's last cell, with its doorway just behind.
        let choices = first..end.min(first + near + 2);
        let best = choices.min_by(|&a, &b| flaw(gates[a]).total_cmp(&flaw(gates[b])));
        let best = best.unwrap_or(first);
        doors.push(gates[best].cell);
        (next, last) = (best + 1, gates[best].before);
    }
    doors
}

/// How ill a door suits a cell, where 1 is as bad as missing its place by a whole zone.
fn flaw(site: &Site, cell: usize) -> f64 {
    let is_by_room = site.ground.steps(cell).any(|next| site.rooms.room_of(next).is_some());
    match (site.doorways.narrowed().is_straight(cell), is_by_room) {
        (true, true) => 0.0,
        (true, false) => 0.3,
        (false, _) => 1.0,
    }
}

/// A walk from the start to the exit that passes each door after its key.
pub(super) fn walk(site: &mut Site, way: &Way, locks: &[Lock]) -> Result<Vec<Cell>> {
    let mut route = vec![site.cell(way.start)];
    let legs = locks.iter().flat_map(|lock| [(lock.key, Some(lock.door)), (lock.door, None)]);
    for (goal, shut) in legs.chain([(site.cell(way.exit), None)]) {
        let from = site.place(route[route.len() - 1]);
        let (goal, shut) = (site.place(goal), shut.map(|door| site.place(door)));
        let wings = shut.map_or(&[][..], |door| site.doorways.wings(door));
        let may_enter = |cell: usize| shut != Some(cell) && !wings.contains(&cell);
        site.flood.clear();
        site.flood.spread_to(Some(from), [goal], may_enter);
        site.meter.spend(site.flood.reached().len() as u64)?;
        route.extend(site.flood.way_back(from).skip(1).map(|cell| site.cell(cell)));
    }
    Ok(route)
}
