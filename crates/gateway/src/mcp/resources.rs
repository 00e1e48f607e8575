//! What reading a resource does, by its URI.

use tollbar_core::Request;
use url::Url;

/// `base` as the reading of a file or URL. Nothing for a scheme that only the server knows.
pub fn reading(
    uri: &str,
    base: Request<'static>,
) -> Result<Option<Request<'static>>, &'static str> {
    let scheme = uri.trim().split_once(':').map_or("", |(scheme, _)| scheme).to_ascii_lowercase();
    let is_scheme = scheme.len() > 1
        && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    let path = match &*scheme {
        // Some parsers drop these, and others do not.
        _ if uri.contains(char::is_control) => return Err("its `uri` holds a control character"),
        "http" | "https" | "ws" | "wss" | "ftp" => {
            return Ok(Some(Request {
                scope: "network".into(),
                url: uri.to_owned().into(),
                ..base
            }));
        }
        "file" => path_of(uri)?,
        _ if is_scheme => return Ok(None),
        _ if uri.contains(['%', '?', '#']) => {
            return Err("its `uri` has no scheme, so servers differ on its `%`, `?` or `#`");
        }
        _ => uri.into(),
    };
    Ok(Some(Request {
        scope: "filesystem".into(),
        action: "read".into(),
        path: path.into(),
        ..base
    }))
}

/// It refuses what leads to another file if a server only cuts off the `file://`.
fn path_of(uri: &str) -> Result<String, &'static str> {
    let plain = uri.to_ascii_lowercase().replace("%2e", ".").replace("%2f", "/");
    let plain = plain.replace("%5c", "/").replace('\\', "/");
    let (path, rest) = plain.split_once(['?', '#']).unwrap_or((&plain, ""));
    if rest.contains('/') || path.split('/').any(|part| part == "..") {
        return Err("its `uri` has `..`, or a `/` after a `?` or `#`");
    }
    let path = Url::parse(uri).ok().and_then(|url| url.to_file_path().ok());
    path.and_then(|path| path.into_os_string().into_string().ok())
        .ok_or("its `uri` is not a file of this machine, such as file:///srv/app/notes.md")
}
