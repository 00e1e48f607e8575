//! Paths made absolute, against a working folder, the guard's root and the home folder.

use std::borrow::Cow;

use tollbar_syntax::path::after_home;
use tollbar_text::{ByteClasses, without_controls};
use tollbar_unicode::{nfc, nfd};

use super::mac::is_on_mac;
use super::text::{clean, decode, has_drive, has_parent_segment, is_canonical};
use super::volume::{self, is_msys, is_on_volume};

/// What relative paths and `~` stand for in a `tollbar: 1` policy. An empty one is unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Folders {
    /// Relative paths in rules lie here, and so do those of a request that has no `cwd`.
    pub root: String,
    /// What `~` and `$HOME` are.
    pub home: String,
}

impl Folders {
    /// Whether `folder` will do as it is, on any system.
    #[doc(hidden)]
    pub fn accepts(folder: &str) -> bool {
        matches!(folder.as_bytes(), [] | [b'/' | b'~', ..]) || is_on_volume(folder)
    }
}

/// Stand-ins, absolute so that a rule on `/**` covers them.
const UNKNOWN_ROOT: &str = "/<unknown>/<root>";
const UNKNOWN_HOME: &str = "/home/<unknown>";

/// Makes paths absolute.
#[derive(Debug, Clone)]
pub struct Resolver {
    root: String,
    home: String,
    is_on_mac: bool,
}

impl Default for Resolver {
    fn default() -> Self {
        Self { root: UNKNOWN_ROOT.into(), home: UNKNOWN_HOME.into(), is_on_mac: false }
    }
}

impl Resolver {
    /// Puts stand-ins in the place of the folders that are unknown.
    pub fn new(folders: &Folders) -> Self {
        let mut resolver = Self::default();
        if !folders.home.is_empty() {
            resolver.home = resolver.given(&folders.home);
        }
        resolver.root = resolver.given(&folders.root);
        resolver.is_on_mac = is_on_mac(&resolver.root) || is_on_mac(&resolver.home);
        resolver
    }

    /// A folder on a volume is read as Windows reads it, since it says that the guard is there.
    fn given(&self, folder: &str) -> String {
        let absolute =
            if is_on_volume(folder) { self.join(folder, folder) } else { self.folder(folder) };
        canonical(absolute).into_owned()
    }

    /// The guard's root, if it is known.
    pub fn root(&self) -> Option<&str> {
        Some(self.root.as_str()).filter(|root| !root.starts_with(UNKNOWN_ROOT))
    }

    /// The home folder, if it is known.
    pub fn home(&self) -> Option<&str> {
        Some(self.home.as_str()).filter(|home| *home != UNKNOWN_HOME)
    }

    /// Whether the guard's folders, or the one that a request runs in, are those of a Mac.
    #[inline]
    pub fn is_on_mac(&self, cwd: &str) -> bool {
        self.is_on_mac || is_on_mac(cwd)
    }

    /// The form in which rule and request paths are compared.
    #[inline]
    pub fn resolve<'a>(&self, cwd: &str, path: &'a str) -> Cow<'a, str> {
        match path {
            "." | "" => canonical(self.folder(cwd)).into_owned().into(),
            _ => canonical(self.absolute(cwd, path)),
        }
    }

    /// `path` with its folder before it, and its `..` still in place: past a link, only the file
    /// system knows where that leads.
    pub fn absolute<'a>(&self, cwd: &str, path: &'a str) -> Cow<'a, str> {
        self.join(&self.folder(cwd), path)
    }

    fn folder<'a>(&'a self, cwd: &'a str) -> Cow<'a, str> {
        match (cwd.as_bytes(), is_on_volume(&self.root)) {
            ([], _) => self.root.as_str().into(),
            ([b'/', b'/', ..], true) => self.join(&self.root, cwd),
            // The request says that it is on no volume, whatever the guard's root is.
            ([b'/', ..], _) if !is_msys(cwd) => cwd.into(),
            (_, false) if is_rooted_by_backslash(cwd) => cwd.replace('\\', "/").into(),
            _ => self.join(&self.root, cwd),
        }
    }

    fn join<'a>(&self, folder: &str, path: &'a str) -> Cow<'a, str> {
        if path.starts_with('/') && !is_on_volume(folder) {
            return path.into();
        }
        let is_ordinary = path.starts_with(|c: char| c.is_alphanumeric() || c == '.')
            && !path.bytes().take(5).any(|b| b == b':');
        if is_ordinary {
            return within(folder, path).into();
        }
        if let Some(rest) = after_home(path) {
            return [&self.home, rest].concat().into();
        }
        if let Some(rest) = after_file_scheme(path) {
            let rest = decode(rest);
            let drive_path = rest.strip_prefix('/').filter(|rest| has_drive(rest));
            return drive_path.unwrap_or(&rest).to_owned().into();
        }
        let verbatim =
            [r"\\?\", r"\\.\", "//?/", "//./"].iter().find_map(|start| path.strip_prefix(start));
        match verbatim.filter(|rest| has_drive(rest)) {
            Some(rest) => rest.into(),
            None if has_drive(path) => path.into(),
            None if is_on_volume(folder) => volume::join(folder, path).into(),
            None => within(folder, path).into(),
        }
    }

    /// What else `path` may mean to whoever opens it, each with whether it may lead elsewhere.
    #[inline]
    pub(super) fn other_readings(&self, cwd: &str, path: &str) -> Vec<(String, bool)> {
        static ODD: ByteClasses = ByteClasses::new(1).range(b' ', b'}', 0).of(b"%\\:", 1);
        match path.bytes().fold(0, |seen, byte| seen | ODD.get(byte)) {
            0 => Vec::new(),
            _ => self.readings_of_odd(cwd, path),
        }
    }

    fn readings_of_odd(&self, cwd: &str, path: &str) -> Vec<(String, bool)> {
        let decoded = decode(path);
        let mut readings = Vec::new();
        for text in [path, &decoded] {
            let text = without_controls(text);
            let slashed = text.replace('\\', "/");
            readings.extend([text.into_owned(), slashed].map(|text| {
                let leaves = has_parent_segment(&text) || is_rooted_by_backslash(path);
                (text, leaves)
            }));
        }
        if !path.is_ascii() {
            // To macOS, `é` and `e` with an accent after it name the same file.
            readings.extend([(nfc(path), false), (nfd(path), false)]);
        }
        readings.extend(other_users_home(path).map(|text| (text, true)));
        if has_drive(path) && has_parent_segment(path) && !is_on_volume(&self.folder(cwd)) {
            // Away from Windows, `C:` is a folder like any other.
            readings.push((["./", path].concat(), false));
        }
        readings.dedup();
        readings.retain(|(text, _)| text != path);
        readings
            .into_iter()
            .map(|(text, leaves)| (self.resolve(cwd, &text).into_owned(), leaves))
            .collect()
    }
}

/// An absolute path, cleaned. On a volume it is also folded as Windows does.
#[inline]
pub fn canonical(absolute: Cow<'_, str>) -> Cow<'_, str> {
    match absolute {
        _ if is_on_volume(&absolute) => volume::folded(&absolute).into(),
        _ if is_canonical(&absolute) => absolute,
        _ => clean(&absolute).into(),
    }
}

fn within(folder: &str, path: &str) -> String {
    let mut joined = String::with_capacity(folder.len() + 1 + path.len());
    joined.push_str(folder);
    joined.push('/');
    joined.push_str(path);
    joined
}

/// Whether a rule's path may lie in any folder.
pub fn is_unanchored(pattern: &str) -> bool {
    pattern == "**" || pattern.starts_with("**/")
}

/// Whether a rule's path lies in the guard's root.
pub fn is_relative(pattern: &str) -> bool {
    !(pattern.starts_with('/')
        || has_drive(pattern)
        || is_unanchored(pattern)
        || after_home(pattern).is_some())
}

/// `text` with `~` for a leading `$HOME`.
pub fn with_tilde(text: &str) -> Cow<'_, str> {
    after_home(text).map_or(text.into(), |rest| ["~", rest].concat().into())
}

fn after_file_scheme(path: &str) -> Option<&str> {
    let (scheme, rest) = path.split_at_checked("file:".len())?;
    let rest =
        Some(rest).filter(|rest| scheme.eq_ignore_ascii_case("file:") && rest.starts_with('/'))?;
    Some(
        rest.strip_prefix("//localhost")
            .or(rest.strip_prefix("//").filter(|rest| rest.starts_with('/')))
            .unwrap_or(rest),
    )
}

fn other_users_home(path: &str) -> Option<String> {
    let (user, rest) = path.strip_prefix('~')?.split_once('/')?;
    match user {
        "" => None,
        "root" => Some(["/root/", rest].concat()),
        _ => Some(["/home/", user, "/", rest].concat()),
    }
}

/// Such as `\\nas\work`, and unlike `\\?\C:\work`.
fn is_rooted_by_backslash(path: &str) -> bool {
    path.starts_with('\\') && !path.get(4..).is_some_and(has_drive)
}
