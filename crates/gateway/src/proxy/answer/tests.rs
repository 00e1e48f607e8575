//! Random answers in each API, cut at every byte. The tool `ok` may run and `no` may not.

use serde_json::{Value, json};

use super::*;
use crate::proxy::call::Input;
use crate::proxy::usage::Tokens;

const APIS: [Api; 3] = [Api::Chat, Api::Responses, Api::Messages];
const NOTICE: &str = "It may not.";
/// In the id and arguments of every call.
const MARK: &str = "§";

#[derive(Debug, Clone, PartialEq)]
enum Part {
    Text(String),
    Call(&'static str, String),
}

fn random_parts(random: &mut fastrand::Rng) -> Vec<Part> {
    let part = |nth| {
        let text: String = (0..3).map(|_| ['é', '\n', '"', '🙂', 'a'][random.usize(..5)]).collect();
        match random.u8(..3) {
            0 => Part::Text(text),
            kind => {
                let name = if kind == 1 { "ok" } else { "no" };
                let (text, big) = (json!(text), "12345678901234567890123");
                Part::Call(name, format!(r#"{{"{MARK}{name}{nth}":{text},"n":{big}}}"#))
            }
        }
    };
    (0..3).map(part).collect()
}

fn halves(text: &str) -> [&str; 2] {
    text.split_at(text.floor_char_boundary(text.len() / 2)).into()
}

fn events(api: Api, parts: &[Part]) -> Vec<Value> {
    let has_calls = parts.iter().any(|part| matches!(part, Part::Call(..)));
    let chunk = |delta: Value, finish: Value| json!({ "id": "c", "choices": [{ "index": 0, "delta": delta, "finish_reason": finish }] });
    let (mut all, mut items) = (Vec::new(), Vec::new());
    all.push(match api {
        Api::Chat => chunk(json!({ "role": "assistant" }), Value::Null),
        Api::Responses => json!({ "type": "response.created", "response": { "output": [] } }),
        Api::Messages => json!({ "type": "message_start", "message": { "content": [], "usage": { "input_tokens": 7, "output_tokens": 1 } } }),
    });
    for (n, part) in parts.iter().enumerate() {
        let (name, whole) = match part {
            Part::Text(text) => (None, text),
            Part::Call(name, args) => (Some(*name), args),
        };
        let (id, pieces) =
            (name.map_or(format!("m{n}"), |it| format!("{MARK}{it}{n}")), halves(whole));
        match (api, name) {
            (Api::Chat, None) => {
                all.extend(pieces.map(|it| chunk(json!({ "content": it }), Value::Null)))
            }
            (Api::Chat, Some(name)) => {
                let first = json!({ "index": n, "id": id, "type": "function", "function": { "name": name } });
                let more = pieces.map(|it| json!({ "index": n, "function": { "arguments": it } }));
                let calls = [first].into_iter().chain(more);
                all.extend(calls.map(|it| chunk(json!({ "tool_calls": [it] }), Value::Null)));
            }
            (Api::Messages, _) => {
                let (block, key) = match name {
                    None => (json!({ "type": "text", "text": "" }), "text"),
                    _ => (
                        json!({ "type": "tool_use", "id": id, "name": name, "input": {} }),
                        "partial_json",
                    ),
                };
                all.push(
                    json!({ "type": "content_block_start", "index": n, "content_block": block }),
                );
                all.extend(pieces.map(
                    |it| json!({ "type": "content_block_delta", "index": n, "delta": { key: it } }),
                ));
                all.push(json!({ "type": "content_block_stop", "index": n }));
            }
            (Api::Responses, _) => {
                let item = |text: &str| match name {
                    None => json!({ "type": "message", "id": id, "content": [{ "text": text }] }),
                    _ => {
                        json!({ "type": "function_call", "id": id, "call_id": id, "name": name, "arguments": text })
                    }
                };
                let kind = name.map_or(
                    "response.output_text.delta",
                    |_| "response.function_call_arguments.delta",
                );
                all.push(json!({ "type": "response.output_item.added", "output_index": n, "item": item("") }));
                all.extend(
                    pieces.map(|it| json!({ "type": kind, "output_index": n, "delta": it })),
                );
                all.push(json!({ "type": "response.output_item.done", "output_index": n, "item": item(whole) }));
                items.push(item(whole));
            }
        }
    }
    match api {
        Api::Chat => all.extend([
            chunk(json!({}), json!(if has_calls { "tool_calls" } else { "stop" })),
            json!({ "choices": [], "usage": { "prompt_tokens": 7, "completion_tokens": 9 } }),
        ]),
        Api::Messages => all.extend([
            json!({ "type": "message_delta", "delta": { "stop_reason": if has_calls { "tool_use" } else { "end_turn" } }, "usage": { "output_tokens": 9 } }),
            json!({ "type": "message_stop" }),
        ]),
        Api::Responses => {
            let usage = json!({ "input_tokens": 7, "output_tokens": 9 });
            all.push(json!({ "type": "response.completed", "response": { "status": "completed", "output": items, "usage": usage } }));
            all.iter_mut().zip(0..).for_each(|(event, n)| event["sequence_number"] = json!(n));
        }
    }
    all
}

fn wire(api: Api, events: &[Value], newline: &str) -> Vec<u8> {
    let text = |event: &Value| match event["type"].as_str() {
        Some(name) => format!("event: {name}\ndata: {event}\n\n"),
        None => format!("data: {event}\n\n"),
    };
    let done = if api == Api::Chat { "data: [DONE]\n\n" } else { "" };
    (events.iter().map(text).collect::<String>() + done).replace('\n', newline).into()
}

#[derive(Debug, PartialEq)]
struct Seen {
    /// What went on before any call was judged.
    early: String,
    /// Nothing unless the answer was whole.
    rest: Option<String>,
    calls: Vec<Call>,
    summary: Summary,
}

fn play<'a>(api: Api, chunks: impl IntoIterator<Item = &'a [u8]>) -> Seen {
    let (mut stream, mut out) = (Stream::new(api, false), Vec::new());
    let mut steps = chunks.into_iter().map(|chunk| stream.handle_bytes(chunk, &mut out));
    let end = steps.find(|it| *it != Ok(Progress::More));
    let is_whole = end.unwrap_or_else(|| stream.handle_end(&mut out)) == Ok(Progress::Whole);
    let calls = if is_whole { stream.ending().calls().unwrap() } else { Vec::new() };
    let rule = |call: &Call| match call.name == "ok" && call.input != Input::Unfinished {
        true => Ruling::Run(None),
        false => Ruling::Stop(NOTICE.into()),
    };
    let rulings: Vec<_> = calls.iter().map(rule).collect();
    let rest =
        is_whole.then(|| String::from_utf8(stream.ending().ruled(&rulings).unwrap()).unwrap());
    Seen { early: String::from_utf8(out).unwrap(), rest, calls, summary: stream.summary }
}

/// The text, each call's arguments, and whether the stop reason says that there are calls.
fn as_client(api: Api, stream: &str) -> (String, Vec<String>, bool) {
    let (mut text, mut calls, mut says_calls, mut opened) = (String::new(), Vec::new(), false, 0);
    let data =
        stream.lines().filter_map(|it| it.strip_prefix("data: ")).filter(|it| *it != "[DONE]");
    for (nth, event) in data.map(|it| serde_json::from_str::<Value>(it).unwrap()).enumerate() {
        let string = |value: &Value| value.as_str().map(String::from);
        let (kind, choice) = (event["type"].as_str().unwrap_or_default(), &event["choices"][0]);
        if let "content_block_start" | "response.output_item.added" = kind {
            assert_eq!(event.get("index").unwrap_or(&event["output_index"]), opened);
            opened += 1;
        }
        assert!(api != Api::Responses || event["sequence_number"] == nth);
        text.extend(string(&choice["delta"]["content"]).or(string(&event["delta"]["text"])));
        calls.extend(string(&event["delta"]["partial_json"]));
        for call in choice["delta"]["tool_calls"].as_array().into_iter().flatten() {
            assert_eq!(call["index"], calls.len());
            calls.extend(string(&call["function"]["arguments"]));
        }
        says_calls |=
            choice["finish_reason"] == "tool_calls" || event["delta"]["stop_reason"] == "tool_use";
        match kind {
            "response.output_text.delta" => text.extend(string(&event["delta"])),
            "response.function_call_arguments.delta" => calls.extend(string(&event["delta"])),
            "response.completed" => {
                let output = event["response"]["output"].as_array().unwrap();
                let listed: Vec<_> =
                    output.iter().filter_map(|it| string(&it["arguments"])).collect();
                assert_eq!((output.len(), &listed), (opened, &calls));
                says_calls = !listed.is_empty();
            }
            _ => {}
        }
    }
    (text, calls, says_calls)
}

fn answers(count: u64) -> impl Iterator<Item = (Api, Vec<Part>, Vec<u8>)> {
    (0..count).flat_map(|seed| {
        let parts = random_parts(&mut fastrand::Rng::with_seed(seed));
        let newline = ["\r\n", "\n", "\r"][seed as usize % 3];
        APIS.map(|api| (api, parts.clone(), wire(api, &events(api, &parts), newline)))
    })
}

#[test]
fn the_client_gets_the_text_at_once_and_only_the_allowed_calls() {
    for (api, parts, bytes) in answers(100) {
        let (mut text, mut allowed, mut denied) = (String::new(), Vec::new(), 0);
        for part in &parts {
            match part {
                Part::Text(more) => text += more,
                Part::Call("ok", args) => allowed.push(args.clone()),
                Part::Call(..) => denied += 1,
            }
        }
        let Seen { early, rest, summary, .. } = play(api, bytes.chunks(1));
        assert_eq!(as_client(api, &early), (text.clone(), vec![], false), "{api:?} {parts:?}");
        assert!(!early.contains(MARK));
        let all = early + &rest.unwrap();
        assert!(!all.contains(&format!("{MARK}no")), "{all}");
        let (shown, calls, says_calls) = as_client(api, &all);
        assert!(shown.starts_with(&text));
        assert_eq!(shown.matches(NOTICE).count(), denied);
        assert_eq!((says_calls, calls), (!allowed.is_empty(), allowed), "{api:?} {parts:?}");
        let tokens = Tokens { input: 7, output: 9, ..Tokens::default() };
        assert_eq!(summary.usage.tokens(Tokens::default()), tokens);
    }
}

#[test]
fn a_cut_at_any_byte_changes_nothing() {
    for (api, _, bytes) in answers(1) {
        let whole = play(api, [&*bytes]);
        assert!(!whole.calls.is_empty());
        for at in 0..bytes.len() {
            assert_eq!(play(api, [&bytes[..at], &bytes[at..]]), whole, "{api:?} at {at}");
        }
    }
}

#[test]
fn cuts_at_every_byte_at_once_change_nothing() {
    for (api, _, bytes) in answers(50) {
        assert_eq!(play(api, bytes.chunks(1)), play(api, [&*bytes]));
    }
}

#[test]
fn a_stream_that_ends_at_any_byte_releases_whole_calls_or_none() {
    for (api, _, bytes) in answers(1) {
        let whole = play(api, [&*bytes]);
        for at in 0..bytes.len() {
            let seen = play(api, [&bytes[..at]]);
            assert!(!seen.early.contains(MARK));
            assert!(seen.rest.is_none() || seen.calls == whole.calls, "{api:?} at {at}");
        }
    }
}

#[test]
fn an_event_that_cannot_be_read_ends_the_stream() {
    for api in APIS {
        let events = events(api, &[Part::Call("ok", "{}".into())]);
        for at in 0..events.len() {
            for bad in ["{\"a\":", "[]", r#"{"type":"a","type":"b"}"#] {
                let (before, bad) =
                    (wire(Api::Messages, &events[..at], "\n"), format!("data: {bad}\n\n"));
                let seen = play(api, [&*before, bad.as_bytes(), &wire(api, &events[at..], "\n")]);
                assert!(seen.rest.is_none() && !seen.early.contains(MARK), "{api:?} {at} {bad}");
            }
        }
    }
}

#[test]
fn a_call_that_the_token_limit_cut_is_unfinished_although_it_parses() {
    for api in APIS {
        let parts = [Part::Call("ok", "{}".into()), Part::Call("ok", String::new())];
        let text = String::from_utf8(wire(api, &events(api, &parts), "\n")).unwrap();
        let text = text
            .replace(r#"_reason":"tool_calls""#, r#"_reason":"length""#)
            .replace(r#"_reason":"tool_use""#, r#"_reason":"max_tokens""#)
            .replace("completed", "incomplete");
        let seen = play(api, [text.as_bytes()]);
        let inputs: Vec<_> = seen.calls.into_iter().map(|call| call.input).collect();
        assert_eq!(inputs, [Input::Json("{}".into()), Input::Unfinished], "{api:?}");
        assert!(
            ["length", "max_tokens", "incomplete"].iter().any(|it| seen
                .rest
                .as_ref()
                .unwrap()
                .contains(it))
        );
    }
}

#[test]
fn calls_in_unusual_places_are_judged_too() {
    let function = json!({ "name": "no", "arguments": MARK });
    let item = json!({ "type": "function_call", "name": "no", "arguments": MARK });
    let chunk = |delta: Value| json!({ "choices": [{ "delta": delta, "finish_reason": "stop" }] });
    let completed =
        |output: Value| json!({ "type": "response.completed", "response": { "output": output } });
    let block = json!({ "type": "tool_use", "name": "no", "input": { "a": MARK } });
    let cases = [
        (Api::Chat, 1, vec![chunk(json!({ "function_call": function }))]),
        (Api::Chat, 1, vec![chunk(json!({ "tool_calls": [{ "custom": { "name": "no", "input": MARK } }] }))]),
        (Api::Chat, 2, ["a", "b"].map(|id| chunk(json!({ "tool_calls": [{ "id": id, "function": function }] }))).into()),
        (Api::Chat, 2, [0, 1].map(|n| json!({ "choices": [{ "index": n, "delta": { "function_call": function } }] })).into()),
        (Api::Chat, 0, vec![json!({ "choices": [{ "message": { "function_call": function } }] })]),
        (Api::Responses, 1, vec![completed(json!([item]))]),
        (Api::Responses, 1, vec![completed(json!([{ "type": "new_call", "what": MARK }]))]),
        (Api::Responses, 1, vec![json!({ "type": "response.output_item.done", "item": item }), completed(json!([]))]),
        (Api::Responses, 0, vec![json!({ "type": "response.failed", "response": { "output": [item] } })]),
        (Api::Messages, 1, vec![
            json!({ "type": "message_start", "message": { "content": [block], "stop_reason": "tool_use" } }),
            json!({ "type": "message_stop" }),
        ]),
    ];
    for (api, count, events) in cases {
        let seen = play(api, [&*wire(api, &events, "\n")]);
        let all = seen.early + &seen.rest.unwrap_or_default();
        assert_eq!(seen.calls.len(), count, "{events:?}");
        assert!(!all.contains(MARK) && all.contains(NOTICE) == (count > 0), "{all}");
    }
}

#[test]
fn reasoning_keeps_its_place_between_calls() {
    let call = |id| json!({ "type": "function_call", "id": id, "call_id": id, "name": "ok" });
    let other = |kind, id| json!({ "type": kind, "id": id });
    let items = [call("a"), other("reasoning", "b"), other("message", "c"), call("d")];
    let done =
        |(n, item)| json!({ "type": "response.output_item.done", "output_index": n, "item": item });
    let mut events: Vec<_> = items.iter().enumerate().map(done).collect();
    events.push(json!({ "type": "response.completed", "response": { "output": items } }));
    let rest = play(Api::Responses, [&*wire(Api::Responses, &events, "\n")]).rest.unwrap();
    let last: Value = serde_json::from_str(rest.rsplit("data: ").next().unwrap()).unwrap();
    assert_eq!(last["response"]["output"], json!(items));
}
