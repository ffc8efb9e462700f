//! Units that share a map.

use std::ffi::c_char;

use gridwise_api::game;
use gridwise_path as path;

use crate::boundary::{Buffer, answer, free, handle, list, make, request};
use crate::map::{PathMap, Point};
use crate::status::{Status, guard};

/// Units that are stepped once a tick, and never collide.
pub struct Crowd(game::Crowd);

/// What a unit is doing.
#[repr(i32)]
pub enum Activity {
    /// It has no order.
    Idle = 0,
    /// It is on its way.
    Moving = 1,
    /// It is at its goal.
    Arrived = 2,
    /// Others are in its way.
    Blocked = 3,
    /// No way leads to its goal.
    Unreachable = 4,
}

/// A unit, as it is now.
#[repr(C)]
pub struct Member {
    /// Its number.
    pub id: u32,
    /// What it is doing.
    pub activity: Activity,
    /// The cell that it is on, or is entering.
    pub at: Point,
    /// The cell that it is leaving, or else `at`.
    pub from: Point,
    /// How much of that step is done, from 0 to 1.
    pub progress: f64,
}

impl From<game::Member> for Member {
    fn from(game::Member { id, at, from, progress, state }: game::Member) -> Self {
        let activity = match state {
            path::Activity::Idle => Activity::Idle,
            path::Activity::Moving => Activity::Moving,
            path::Activity::Arrived => Activity::Arrived,
            path::Activity::Blocked => Activity::Blocked,
            path::Activity::Unreachable => Activity::Unreachable,
        };
        Self { id: id as u32, activity, at: at.into(), from: from.into(), progress }
    }
}

/// Makes a crowd with no units. It follows the edits of its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_new(map: *const PathMap, out: *mut *mut Crowd) -> Status {
    make(out, || Ok(Crowd(handle(map, "map")?.0.crowd()?)))
}

/// Makes the crowd that `gridwise_crowd_save` saved, on a map of the same shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_load(
    map: *const PathMap,
    saved: *const u8,
    count: usize,
    out: *mut *mut Crowd,
) -> Status {
    make(out, || Ok(Crowd(handle(map, "map")?.0.load_crowd(list(saved, count, "saved")?)?)))
}

/// Gives the bytes of all that decides a crowd's next steps, but for its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_save(
    crowd: *const Crowd,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| Buffer(buffer, capacity, count).fill(handle(crowd, "crowd")?.0.save()?.into_iter()))
}

/// Adds an idle unit, with options such as `{"size": 2, "speed": 0.5}`, and tells its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_add(
    crowd: *const Crowd,
    at: Point,
    options: *const c_char,
    out: *mut u32,
) -> Status {
    answer(out, || Ok(handle(crowd, "crowd")?.0.add(at.into(), &request(options)?)? as u32))
}

/// Takes a unit off the map. A later one may get its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_remove(crowd: *const Crowd, unit: u32) -> Status {
    guard(|| Ok(handle(crowd, "crowd")?.0.remove(unit as usize)?))
}

/// Orders one unit to a cell, or several to spread around it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_send(
    crowd: *const Crowd,
    units: *const u32,
    count: usize,
    goal: Point,
) -> Status {
    guard(|| {
        let units: Vec<_> = list(units, count, "units")?.iter().map(|&id| id as usize).collect();
        Ok(handle(crowd, "crowd")?.0.send(&units, goal.into())?)
    })
}

/// Takes back a unit's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_stop(crowd: *const Crowd, unit: u32) -> Status {
    guard(|| Ok(handle(crowd, "crowd")?.0.stop(unit as usize)?))
}

/// Says whether a unit stays where it is while idle, or steps aside for others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_set_hold(
    crowd: *const Crowd,
    unit: u32,
    hold: bool,
) -> Status {
    guard(|| Ok(handle(crowd, "crowd")?.0.set_hold(unit as usize, hold)?))
}

/// Gives a unit a speed in cells a tick, above 0 and at most 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_set_speed(
    crowd: *const Crowd,
    unit: u32,
    speed: f64,
) -> Status {
    guard(|| Ok(handle(crowd, "crowd")?.0.set_speed(unit as usize, speed)?))
}

/// Gives a unit a priority. Those of a lower one make way for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_set_priority(
    crowd: *const Crowd,
    unit: u32,
    priority: i32,
) -> Status {
    guard(|| Ok(handle(crowd, "crowd")?.0.set_priority(unit as usize, priority)?))
}

/// Moves every unit on by one tick, and tells whether any is still under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_step(crowd: *const Crowd, out: *mut bool) -> Status {
    answer(out, || Ok(handle(crowd, "crowd")?.0.step()?))
}

/// Lists the units, in the order of their numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_members(
    crowd: *const Crowd,
    buffer: *mut Member,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        handle(crowd, "crowd")?.0.members(|length, members| {
            Buffer(buffer, capacity, count).fill_with(length, members.map(Member::from))
        })?
    })
}

/// Frees it. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_crowd_free(crowd: *mut Crowd) {
    free(crowd);
}
