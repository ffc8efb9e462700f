//! Distance maps and flow fields.

use std::ffi::c_char;

use gridwise_api::game;
use gridwise_formats::Disk;

use crate::boundary::{Buffer, answer, free, handle, make, request};
use crate::map::{PathMap, Point};
use crate::status::{Status, guard, run};

/// Every cell's cost, and the step to take from it.
pub struct Field(game::Field);

/// Makes a field, from options such as `{"to": [[3, 4]]}`. It has no cells until it is advanced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_field_new(
    map: *const PathMap,
    options: *const c_char,
    out: *mut *mut Field,
) -> Status {
    make(out, || {
        let (map, options) = (handle(map, "map")?, request(options)?);
        run(&Disk, |context| map.0.field(&options, context)).map(Field)
    })
}

/// Computes a field, or catches up with the edits of its map, by up to `nodes` cells. It tells
/// whether the field is then whole, as it always is after `UINT64_MAX`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_field_advance(
    field: *const Field,
    nodes: u64,
    out: *mut bool,
) -> Status {
    answer(out, || Ok(handle(field, "field")?.0.advance(nodes)?))
}

/// Tells a cell's cost, which is infinity if it is not reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_field_cost(
    field: *const Field,
    at: Point,
    out: *mut f64,
) -> Status {
    answer(out, || Ok(handle(field, "field")?.0.cost(at.into())?))
}

/// Lists every cell's cost, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_field_costs(
    field: *const Field,
    buffer: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        handle(field, "field")?.0.costs(|costs| Buffer(buffer, capacity, count).fill(costs))?
    })
}

/// Tells the cell to step to, which is `at` itself where the way ends. Where turns cost, that depends
/// on the unit's `previous` cell, which may be `at` too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_field_next(
    field: *const Field,
    at: Point,
    previous: Point,
    out: *mut Point,
) -> Status {
    answer(out, || {
        Ok(handle(field, "field")?.0.next(at.into(), previous.into())?.map_or(at, Point::from))
    })
}

/// Frees it. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridwise_field_free(field: *mut Field) {
    free(field);
}
