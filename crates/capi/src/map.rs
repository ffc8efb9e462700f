//! A map that is edited and looked across.

use std::ffi::c_char;

use gridwise_api::game::Navigator;
use gridwise_api::path::ViewOptions;
use gridwise_formats::Disk;
use gridwise_grid::{self as grid, Size};

use crate::boundary::{Buffer, answer, free, handle, list, make, request, text};
use crate::level::Level;
use crate::status::{Result, Status, guard, run};

/// A cell. `x` grows to the right, and `y` downwards.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl From<Point> for grid::Point {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

impl From<grid::Point> for Point {
    fn from(point: grid::Point) -> Self {
        Self { x: point.x, y: point.y }
    }
}

pub(crate) unsafe fn points(
    cells: *const Point,
    count: usize,
    name: &str,
) -> Result<Vec<grid::Point>> {
    Ok(list(cells, count, name)?.iter().map(|&point| point.into()).collect())
}

/// Terrain to find ways across, which may be edited at any time.
pub struct PathMap(pub(crate) Navigator);

/// Makes a map from a cost for each cell, row by row. Infinity is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_from_costs(
    width: u32,
    height: u32,
    costs: *const f32,
    count: usize,
    options: *const c_char,
    out: *mut *mut PathMap,
) -> Status {
    make(out, || {
        let (size, costs) = (Size::new(width, height)?, list(costs, count, "costs")?);
        let options = request(options)?;
        run(&Disk, |_| Navigator::of_costs(size, costs, &options)).map(PathMap)
    })
}

/// Makes a map from a level's terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_from_level(
    level: *const Level,
    options: *const c_char,
    out: *mut *mut PathMap,
) -> Status {
    make(out, || {
        let (level, options) = (handle(level, "level")?.map.clone(), request(options)?);
        run(&Disk, |context| Navigator::of_level(level, &options, context)).map(PathMap)
    })
}

/// Builds the index that makes later searches faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_prepare(
    map: *const PathMap,
    options: *const c_char,
) -> Status {
    guard(|| {
        let (map, effort) = (handle(map, "map")?, request(options)?);
        run(&Disk, |context| map.0.prepare(&effort, context))
    })
}

/// Finds the one cell of the map's level that holds a mark such as `S`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_locate(
    map: *const PathMap,
    mark: *const c_char,
    out: *mut Point,
) -> Status {
    answer(out, || Ok(handle(map, "map")?.0.locate(text(mark, "mark")?)?.into()))
}

/// Tells what a cell costs to enter. A wall costs infinity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_cost(
    map: *const PathMap,
    at: Point,
    out: *mut f64,
) -> Status {
    answer(out, || Ok(handle(map, "map")?.0.cost(at.into())?))
}

/// Gives cells a cost. Infinity makes them walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_set_cost(
    map: *const PathMap,
    cells: *const Point,
    count: usize,
    cost: f64,
) -> Status {
    guard(|| Ok(handle(map, "map")?.0.set_cost(&points(cells, count, "cells")?, cost)?))
}

/// Builds walls, or takes them down, after which the cells cost what they did before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_set_wall(
    map: *const PathMap,
    cells: *const Point,
    count: usize,
    wall: bool,
) -> Status {
    guard(|| Ok(handle(map, "map")?.0.set_wall(&points(cells, count, "cells")?, wall)?))
}

/// Makes cells block sight or not, whether or not they are walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_set_opaque(
    map: *const PathMap,
    cells: *const Point,
    count: usize,
    opaque: bool,
) -> Status {
    guard(|| Ok(handle(map, "map")?.0.set_opaque(&points(cells, count, "cells")?, opaque)?))
}

/// Adds a one-way step between any two cells. A cost of infinity removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_set_portal(
    map: *const PathMap,
    from: Point,
    to: Point,
    cost: f64,
) -> Status {
    guard(|| Ok(handle(map, "map")?.0.set_portal(from.into(), to.into(), cost)?))
}

/// Tells whether the line between the centres of two cells is clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_line_of_sight(
    map: *const PathMap,
    from: Point,
    to: Point,
    out: *mut bool,
) -> Status {
    answer(out, || Ok(handle(map, "map")?.0.line_of_sight(from.into(), to.into())?))
}

/// Lists the cells that are seen from `eye`, in no order. The radius may be infinity. `cone` is the
/// whole width of the view in degrees, or 360 for all round, and `bearing` is where it points,
/// clockwise from the top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_view(
    map: *const PathMap,
    eye: Point,
    radius: f64,
    cone: f64,
    bearing: f64,
    buffer: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        let (cone, bearing) = (cone != 360.0).then_some((cone, bearing)).unzip();
        let (options, buffer) =
            (ViewOptions { radius: Some(radius), cone, bearing }, Buffer(buffer, capacity, count));
        handle(map, "map")?
            .0
            .view(eye.into(), &options, |cells| buffer.fill(cells.map(Point::from)))?
    })
}

/// Frees it. Null is allowed. Its fields and crowds go on working.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_map_free(map: *mut PathMap) {
    free(map);
}
