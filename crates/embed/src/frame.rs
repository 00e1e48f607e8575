//! A request as a run of fields, which is far cheaper to write and read than JSON.
//!
//! Each field is a tag byte, its length as four little-endian bytes, and its bytes.

use tollbar_core::{
    CALL_TOO_LARGE, MAX_JSON_BYTES, MAX_REQUEST_BYTES, Request, TOO_LARGE_TO_READ, check_json_size,
    inherit_context, json_outline, json_problem, json_text, read_meta, with_numbers_as_written,
};

use crate::assess::History;
use crate::session;

/// A call's JSON, and room for the other fields.
pub const MAX_FRAME_BYTES: usize = MAX_JSON_BYTES + KEPT_BYTES;

/// A buffer that has grown past this is given back.
pub(crate) const KEPT_BYTES: usize = 4 << 20;

/// The cost: eight little-endian bytes of a double. The tags below it are text.
const EST_COST: u8 = 32;
/// JSON, as are the next two.
const ARGS: u8 = 33;
const META: u8 = 34;
const REAL_PATHS: u8 = 35;
/// The whole request, as JSON with the wire's names.
const WHOLE: u8 = 36;
/// A [`History`], as JSON.
const HISTORY: u8 = 37;
/// The text of each task file by its path, as JSON.
const TASK_FILES: u8 = 38;
/// The request's context, as JSON.
const CONTEXT: u8 = 39;
/// The context of the session around the request, as JSON.
const AROUND_CONTEXT: u8 = 40;
/// The first of three texts: the agent, id and parent of the session around the request.
pub(crate) const AROUND: u8 = 14;
/// The options of [`Operation::Begin`](crate::Operation::Begin), as JSON.
pub(crate) const BEGIN: u8 = 48;
/// Why the binding could not write the request.
const PROBLEM: u8 = 255;

/// Replaces the content of `frame` with `request`.
pub fn write(request: &Request<'_>, frame: &mut Vec<u8>) {
    reset(frame);
    let Request {
        scope,
        action,
        command,
        path,
        domain,
        url,
        cwd,
        agent_id,
        session_id,
        parent_session_id,
        tool,
        approval_id,
        call_id,
        est_cost,
        args,
        context,
        meta,
        real_paths,
        task_files,
    } = request;
    let texts = [
        scope,
        action,
        command,
        path,
        domain,
        url,
        cwd,
        agent_id,
        session_id,
        parent_session_id,
        tool,
        approval_id,
        call_id,
    ];
    for (tag, text) in (1..).zip(texts).filter(|(_, text)| !text.is_empty()) {
        match text.len() > MAX_REQUEST_BYTES {
            true => add(frame, PROBLEM, TOO_LARGE_TO_READ.as_bytes()),
            false => add(frame, tag, text.as_bytes()),
        }
    }
    if *est_cost != 0.0 {
        add(frame, EST_COST, &est_cost.to_le_bytes());
    }
    for (tag, json) in [(CONTEXT, context), (ARGS, args)] {
        if let Some(json) = json {
            add_json(frame, tag, &serde_json::to_vec(json).unwrap_or_default());
        }
    }
    let maps = [(META, meta), (REAL_PATHS, real_paths), (TASK_FILES, task_files)];
    for (tag, map) in maps.into_iter().filter(|(_, map)| !map.is_empty()) {
        add_json(frame, tag, &serde_json::to_vec(map).unwrap_or_default());
    }
}

/// Replaces the content of `frame` with a request that is JSON already.
pub fn write_json(json: &[u8], frame: &mut Vec<u8>) {
    reset(frame);
    add_json(frame, WHOLE, json);
}

/// Adds what a host knows of earlier calls to `frame`.
pub fn add_history(history: &History, frame: &mut Vec<u8>) {
    add(frame, HISTORY, &serde_json::to_vec(history).unwrap_or_default());
}

fn add(frame: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
    frame.push(tag);
    frame.extend((bytes.len() as u32).to_le_bytes());
    frame.extend_from_slice(bytes);
}

fn reset(frame: &mut Vec<u8>) {
    frame.clear();
    frame.shrink_to(KEPT_BYTES);
}

fn add_json(frame: &mut Vec<u8>, tag: u8, json: &[u8]) {
    if json.len() <= MAX_JSON_BYTES.saturating_sub(frame.len()) {
        return add(frame, tag, json);
    }
    add(frame, PROBLEM, CALL_TOO_LARGE.as_bytes());
    add(frame, tag, json_text(&json_outline(json.iter().copied())).as_bytes());
}

/// Fills `request` and `history` from `frame`. The error names the first fault, and the fields past
/// it are still read, for the record.
#[inline]
pub(crate) fn read<'a>(
    frame: &'a [u8],
    request: &mut Request<'a>,
    history: &mut &'a [u8],
) -> Result<(), String> {
    let mut around = None;
    let read = read_fields(frame, request, history, &mut around);
    if around.is_some() || read.is_err() {
        place(frame, request, around);
    }
    read
}

/// The ids of a session may lie past a fault, and its denial is recorded in that session too.
fn place<'a>(frame: &'a [u8], request: &mut Request<'a>, around: Option<[&'a str; 3]>) {
    let text = |tag| str::from_utf8(field(frame, tag)).unwrap_or_default();
    session::place(request, around.unwrap_or_else(|| [AROUND, AROUND + 1, AROUND + 2].map(text)));
}

/// The content of the last field with this tag, if there is one.
pub(crate) fn field(mut frame: &[u8], wanted: u8) -> &[u8] {
    let mut found = &[][..];
    while let Some(([tag, length @ ..], rest)) = frame.split_first_chunk::<5>()
        && let Some((bytes, rest)) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    {
        if *tag == wanted {
            found = bytes;
        }
        frame = rest;
    }
    found
}

#[inline]
fn read_fields<'a>(
    mut frame: &'a [u8],
    request: &mut Request<'a>,
    history: &mut &'a [u8],
    around: &mut Option<[&'a str; 3]>,
) -> Result<(), String> {
    if frame.len() > MAX_FRAME_BYTES {
        return Err(CALL_TOO_LARGE.into());
    }
    // Most frames are ASCII throughout, and one pass over all is cheaper than one for each field.
    let whole = str::from_utf8(frame).ok();
    let (mut problem, mut around_context, mut written) = (None, None, [None, None]);
    while let Some(([tag, length @ ..], rest)) = frame.split_first_chunk::<5>() {
        let length = u32::from_le_bytes(*length) as usize;
        let (bytes, rest) = rest.split_at_checked(length).ok_or(DAMAGED)?;
        frame = rest;
        let field = match *tag {
            1 => &mut request.scope,
            2 => &mut request.action,
            3 => &mut request.command,
            4 => &mut request.path,
            5 => &mut request.domain,
            6 => &mut request.url,
            7 => &mut request.cwd,
            8 => &mut request.agent_id,
            9 => &mut request.session_id,
            10 => &mut request.parent_session_id,
            11 => &mut request.tool,
            12 => &mut request.approval_id,
            13 => &mut request.call_id,
            tag @ AROUND..=16 => {
                let ids = around.get_or_insert_default();
                let id = ids.get_mut(usize::from(tag - AROUND)).ok_or(DAMAGED)?;
                *id = str::from_utf8(bytes).map_err(|_| "its text is not UTF-8")?;
                continue;
            }
            AROUND_CONTEXT => {
                around_context = Some(bytes);
                continue;
            }
            BEGIN => continue,
            HISTORY => {
                *history = bytes;
                continue;
            }
            tag => {
                problem = problem.or(read_other(tag, bytes, request, &mut written).err());
                continue;
            }
        };
        let checked = whole.and_then(|whole| {
            let end = whole.len() - rest.len();
            whole.get(end - length..end)
        });
        *field = match checked {
            Some(text) => text.into(),
            None => str::from_utf8(bytes).map_err(|_| "its text is not UTF-8")?.into(),
        };
    }
    if let Some(bytes) = around_context {
        problem = problem.or(read_other(AROUND_CONTEXT, bytes, request, &mut written).err());
    }
    if let [args @ Some(_), context] | [args, context @ Some(_)] = &written {
        request.note_exact_numbers(args.as_ref(), context.as_ref());
    }
    if frame.is_empty() { problem.map_or(Ok(()), Err) } else { Err(DAMAGED.into()) }
}

const DAMAGED: &str = "its frame is damaged";

/// The last parameter gets `args` and `context` with their numbers as written, if reading changes one.
fn read_other(
    tag: u8,
    bytes: &[u8],
    request: &mut Request<'_>,
    [written_args, written_context]: &mut [Option<serde_json::Value>; 2],
) -> Result<(), String> {
    match tag {
        EST_COST => request.est_cost = f64::from_le_bytes(bytes.try_into().map_err(|_| DAMAGED)?),
        ARGS => {
            let args = read_json("args", bytes)
                .inspect_err(|_| request.args = Some(json_outline(bytes.iter().copied())))?;
            request.args = Some(args).filter(|args| !args.is_null());
            *written_args = with_numbers_as_written(bytes);
        }
        CONTEXT => {
            request.context = Some(read_json("context", bytes)?);
            *written_context = with_numbers_as_written(bytes);
        }
        AROUND_CONTEXT => {
            inherit_context(&mut request.context, read_json("context", bytes)?);
            inherit_context(written_context, with_numbers_as_written(bytes).unwrap_or_default());
        }
        META => {
            let meta = read_json("meta", bytes)?;
            request.meta = read_meta(with_numbers_as_written(bytes).unwrap_or(meta))?;
        }
        REAL_PATHS => request.real_paths = serde_json::from_slice(bytes).map_err(|_| DAMAGED)?,
        TASK_FILES => request.task_files = serde_json::from_slice(bytes).map_err(|_| DAMAGED)?,
        WHOLE => {
            let task_files = std::mem::take(&mut request.task_files);
            let real_paths = std::mem::take(&mut request.real_paths);
            let whole = Request::from_json(bytes).inspect_err(|_| {
                *request = Request::from_outline(&json_outline(bytes.iter().copied()));
            })?;
            *request = Request { real_paths, task_files, ..whole };
        }
        PROBLEM => return Err(String::from_utf8_lossy(bytes).into()),
        _ => return Err(DAMAGED.into()),
    }
    Ok(())
}

fn read_json(name: &str, json: &[u8]) -> Result<serde_json::Value, String> {
    check_json_size(json)?;
    serde_json::from_slice(json)
        .map_err(|error| ["`", name, "` cannot be read: ", &json_problem(&error)].concat())
}
