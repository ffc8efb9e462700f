//! Routes.

use std::ffi::c_char;
use std::sync::LazyLock;

use gridwise_api::game;
use gridwise_formats::Disk;
use gridwise_path as path;

use crate::boundary::{Buffer, answer, free, handle, make, optional, put, request};
use crate::map::{PathMap, Point, points};
use crate::status::{Status, guard, run};

/// All of a search but its ends: the unit, the method and the limits.
pub struct Routing(game::Routing);

/// How a search ended.
#[repr(i32)]
pub enum Ending {
    /// The route reaches the goal.
    Found = 0,
    /// The goal cannot be reached, and the route ends as close to it as can be.
    Partial = 1,
    /// The goal cannot be reached.
    Unreachable = 2,
    /// The budget or the time limit ran out.
    GaveUp = 3,
}

/// A route, apart from its cells.
#[repr(C)]
pub struct Route {
    /// Whether there is one.
    pub ending: Ending,
    /// What it costs, or infinity if there is none.
    pub cost: f64,
}

unsafe fn or_usual<'a>(routing: *const Routing) -> &'a game::Routing {
    static USUAL: LazyLock<game::Routing> = LazyLock::new(Default::default);
    optional(routing).map_or(&USUAL, |routing| &routing.0)
}

/// Reads the options of searches on a map, once for any number of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_routing_new(
    map: *const PathMap,
    options: *const c_char,
    out: *mut *mut Routing,
) -> Status {
    make(out, || {
        let (map, options) = (handle(map, "map")?, request(options)?);
        run(&Disk, |context| map.0.routing(&options, context)).map(Routing)
    })
}

/// Frees it. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_routing_free(routing: *mut Routing) {
    free(routing);
}

/// Finds the cheapest route, and lists its cells, both ends included. `routing` may be null. `route`
/// is written also if the buffer is short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_find(
    map: *const PathMap,
    from: Point,
    to: Point,
    routing: *const Routing,
    route: *mut Route,
    buffer: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        handle(map, "map")?.0.find(&[from.into()], &[to.into()], or_usual(routing), |found| {
            let ending = match found.status {
                path::Status::Found => Ending::Found,
                path::Status::Partial => Ending::Partial,
                path::Status::Unreachable => Ending::Unreachable,
                path::Status::GaveUp(_) => Ending::GaveUp,
            };
            put(route, Route { ending, cost: found.cost }, "route")?;
            Buffer(buffer, capacity, count).fill(found.points.map(Point::from))
        })?
    })
}

/// Tells whether walls on these cells would leave `from`, which now has a route to `to`, with none.
/// `routing` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_would_cut(
    map: *const PathMap,
    cells: *const Point,
    count: usize,
    from: Point,
    to: Point,
    routing: *const Routing,
    out: *mut bool,
) -> Status {
    answer(out, || {
        let (map, cells) = (handle(map, "map")?, points(cells, count, "cells")?);
        Ok(map.0.would_cut(&cells, &[from.into()], &[to.into()], or_usual(routing))?)
    })
}
