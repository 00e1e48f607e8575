//! What is, and what is not, tollbar.wasm.

use std::fs;
use std::path::{Path, PathBuf};

use tollbar_wasmtime::{Error, Guard, Module, Options};

use crate::WASM;

/// A module that exports one function, `tollbar_abi_version`, which gives `version`.
fn versioned(version: u8) -> Vec<u8> {
    let head = b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7f\x03\x02\x01\0\x07\x17\x01\x13tollbar_abi_version\0\0";
    [head.as_slice(), b"\x0a\x06\x01\x04\0\x41", &[version], b"\x0b"].concat()
}

#[test]
fn it_imports_nothing_and_exports_only_the_abi() {
    let module = wasmtime::Module::new(&wasmtime::Engine::default(), &*WASM).unwrap();
    assert_eq!(module.imports().len(), 0);
    let functions = module.exports().filter(|export| export.ty().func().is_some());
    let mut names: Vec<_> = functions.map(|export| export.name()).collect();
    names.sort_unstable();
    assert_eq!(names, ["tollbar_abi_version", "tollbar_mailbox", "tollbar_run"]);
}

#[test]
fn another_module_is_refused_with_the_cause() {
    for (bytes, cause) in [
        (b"<html>".as_slice(), "it is not WebAssembly"),
        (&WASM[..WASM.len() / 2], "unexpected end"),
        (b"\0asm\x01\0\0\0", "no export `tollbar_abi_version`"),
        (&versioned(1), "no export `tollbar_mailbox`"),
        (&versioned(2), "has ABI version 2, but the crate needs 1"),
        (b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x02\x07\x01\x01a\x01b\0\0", "it imports `b`"),
    ] {
        let message = Module::new(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn largest_file(folder: &Path) -> Option<PathBuf> {
    let paths = fs::read_dir(folder).ok()?.map(|entry| entry.unwrap().path());
    let files =
        paths.filter_map(|path| if path.is_dir() { largest_file(&path) } else { Some(path) });
    files.max_by_key(|file| file.metadata().map_or(0, |file| file.len()))
}

#[test]
fn the_cache_is_used_and_mended() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let module = Module::cached(&WASM, folder.path()).unwrap();
        Guard::load(&module, "tollbar: 1", Options::default()).unwrap();
        let code = largest_file(folder.path()).unwrap();
        (code.metadata().unwrap().modified().unwrap(), code)
    };
    let first = start();
    assert_eq!(start(), first);
    fs::write(&first.1, "damaged").unwrap();
    assert!(start().1.metadata().unwrap().len() > 100_000);
    assert!(matches!(Module::cached(&WASM, &first.1), Err(Error::Cache(_))));
}
