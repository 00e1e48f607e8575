//! Turns a module's panics into bare traps.
//!
//! Nothing can print a panic's message in this target, yet each site passes one and its location.

use std::ops::Range;

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, FunctionKind, Module};

/// Functions of the standard library that never return.
const PANICKING: [&str; 10] = [
    "core::panicking::",
    "core::cell::panic_already_",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::result::unwrap_failed",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::slice::index::slice_index_fail",
    "core::str::slice_error_fail",
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::handle_error",
];

pub fn make_traps(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let name =
            format!("{:#}", rustc_demangle::demangle(function.name.as_deref().unwrap_or_default()));
        if let FunctionKind::Local(local) = &mut function.kind
            && PANICKING.iter().any(|start| name.starts_with(start))
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Blanks each `core::panic::Location` and its file's name, which only those functions read.
pub fn erase_locations(module: &mut Module) {
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind {
            for range in locations(&data.value, base as usize) {
                data.value.get_mut(range).unwrap_or_default().fill(0);
            }
        }
    }
}

/// A location is four words: the address and length of a name that ends in NUL, a line and a column.
fn locations(bytes: &[u8], base: usize) -> Vec<Range<usize>> {
    let words: Vec<_> =
        bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it) as usize).collect();
    let location = |(nth, &[address, length, ..]): (usize, &[usize; 4])| {
        let start = address.checked_sub(base)?;
        let name = bytes.get(start..=start + length).filter(|name| name.ends_with(b".rs\0"))?;
        let name = str::from_utf8(name).ok()?.strip_suffix('\0')?;
        (name.contains("src") && !name.contains(char::is_control))
            .then_some([4 * nth..4 * nth + 16, start..start + length])
    };
    words.array_windows().enumerate().filter_map(location).flatten().collect()
}
