//! Finds email addresses.

/// After `logo@2x.`, these name a file.
const FILE_ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "svg", "webp"];

/// Whether `text` has an address, also with its `@` escaped as in a URL.
pub(super) fn any(text: &str) -> bool {
    let signs = text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'@' | b'%'));
    signs.filter_map(|(at, _)| text.split_at_checked(at)).any(|(before, rest)| {
        let after = rest.strip_prefix('@').or(rest.strip_prefix("%40"));
        after.is_some_and(|after| is_address(before, after))
    })
}

fn is_address(before: &str, after: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_' | '+' | '\'');
    let start = before.trim_end_matches(is_in_name);
    let rest = after.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '.' | '-'));
    let name = before.get(start.len()..).unwrap_or_default();
    let domain =
        after.get(..after.len() - rest.len()).unwrap_or_default().trim_end_matches(['.', '-']);
    let Some((host, ending)) = domain.rsplit_once('.') else { return false };
    // As in `ssh://git@host.example`, `https://name:password@host.example` and `git@host.example:repo`.
    let is_login = start.trim_end_matches(':').trim_end_matches(is_in_name).ends_with("://")
        || name == "git" && rest.starts_with(':');
    name.contains(char::is_alphanumeric)
        && host.starts_with(char::is_alphanumeric)
        && ending.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
        && !FILE_ENDINGS.contains(&ending)
        && !is_login
}
