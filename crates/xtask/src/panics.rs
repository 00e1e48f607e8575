//! Turns a module's panics into bare traps.
//!
//! Nothing can print a panic's message in this target, yet each site passes one and its location.

use walrus::{FunctionKind, Module};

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
