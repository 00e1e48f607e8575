//! The wasm-bindgen front of the npm package. Each JavaScript guard has an instance of its own.
//!
//! No export returns an `externref`, which can crash Node 20's optimiser.

use std::cell::RefCell;

use tollbar_embed::{Call, Port};
use wasm_bindgen::prelude::wasm_bindgen;

/// Faster and smaller than the default, which shows in reading shell lines and in loading.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static PORT: RefCell<Option<Port>> = const { RefCell::new(None) };
}

fn with_port<T>(work: impl FnOnce(&mut Port) -> Option<T>) -> Option<T> {
    PORT.with_borrow_mut(|port| work(port.as_mut()?))
}

/// Creates the instance's guard from options as JSON. Gives what is wrong with them, or nothing.
#[wasm_bindgen]
pub fn open(options: &str) -> String {
    Port::new(options).map(|port| PORT.set(Some(port))).err().unwrap_or_default()
}

/// See [`Port::load`].
#[wasm_bindgen]
pub fn load(text: &str) -> String {
    with_port(|port| Some(port.load(text))).unwrap_or_default()
}

/// The address of a buffer of `bytes`, or 0 past the request limit.
#[wasm_bindgen]
pub fn reserve(bytes: usize) -> usize {
    with_port(|port| Some(port.reserve(bytes)?.as_mut_ptr() as usize)).unwrap_or(0)
}

/// See [`Port::decide`]; -1 stands for `None`. `call` is 0 to evaluate, 1 to check, 2 to explain.
/// A negative `now` leaves the time to `Date.now`, which is then read only if it matters.
#[wasm_bindgen]
pub fn decide(call: u32, length: usize, now: f64) -> i32 {
    let call = match call {
        0 => Call::Evaluate,
        1 => Call::Check,
        _ => Call::Explain,
    };
    let clock = || (if now < 0.0 { js_sys::Date::now() } else { now }) as u64;
    with_port(|port| port.decide(call, length, clock)).map_or(-1, u32::cast_signed)
}

/// See [`Port::take_answer`].
#[wasm_bindgen(js_name = takeAnswer)]
pub fn take_answer() -> String {
    with_port(|port| Some(port.take_answer())).unwrap_or_default()
}
