//! Each tool's description and schemas, as they were first seen.

use std::collections::HashMap;
use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tollbar_core::sha256;
use tollbar_host::{Author, Tenant};

use super::locked;

/// What is known of one tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// Its name in the policy.
    pub tool: String,
    /// Its description and schemas, as they were first seen or last accepted.
    pub pinned: Value,
    /// The same as they were last listed, if that differs. Its calls then ask.
    pub changed: Option<Value>,
}

/// Where pins are kept, each under an id.
pub enum PinStore {
    /// A store's table.
    Tenant(Tenant),
    /// A file for each.
    Folder(PathBuf),
}

impl PinStore {
    /// All that can be read, with their ids. The error names the cause.
    pub fn all(&self) -> Result<Vec<(String, Pin)>, String> {
        let texts = match self {
            Self::Tenant(tenant) => tenant.pins().map_err(|error| error.to_string())?,
            Self::Folder(folder) => {
                let read = |entry: fs::DirEntry| {
                    let id = entry.file_name().to_str()?.strip_suffix(".json")?.to_owned();
                    Some((id, fs::read_to_string(entry.path()).ok()?))
                };
                fs::read_dir(folder).into_iter().flatten().flatten().filter_map(read).collect()
            }
        };
        let parsed = |(id, text): (_, String)| Some((id, serde_json::from_str(&text).ok()?));
        Ok(texts.into_iter().filter_map(parsed).collect())
    }

    /// Pins the tool as it was last listed. A store records that `author` has done so.
    pub fn accept(&self, id: &str, pin: Pin, author: Author) -> Result<(), String> {
        let pin = Pin { pinned: pin.changed.unwrap_or(pin.pinned), changed: None, ..pin };
        let Self::Tenant(tenant) = self else { return self.set(id, &pin) };
        let accepted = tenant.by(author).accept_pin(id, &json!(pin).to_string(), &pin.tool);
        accepted.map_err(|error| error.to_string())
    }

    fn set(&self, id: &str, pin: &Pin) -> Result<(), String> {
        let text = json!(pin).to_string();
        match self {
            Self::Tenant(tenant) => tenant.set_pin(id, &text).map_err(|error| error.to_string()),
            Self::Folder(folder) => write(folder, id, &text)
                .map_err(|error| format!("cannot write in {}: {error}", folder.display())),
        }
    }

    fn get(&self, id: &str) -> Result<Option<Vec<u8>>, String> {
        match self {
            Self::Tenant(tenant) => {
                Ok(tenant.pin(id).map_err(|error| error.to_string())?.map(String::into_bytes))
            }
            // A folder that cannot be used is reported when the pin is written.
            Self::Folder(folder) => Ok(fs::read(file(folder, id)).ok()),
        }
    }
}

fn file(folder: &Path, id: &str) -> PathBuf {
    folder.join(format!("{id}.json"))
}

fn write(folder: &Path, id: &str, text: &str) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    Ok(draft.persist(file(folder, id)).map(drop)?)
}

/// The pins of one server's tools. Its methods block.
pub struct Pins {
    store: Option<PinStore>,
    namespace: String,
    /// Those that could not be stored, by tool.
    unsaved: Mutex<HashMap<String, Pin>>,
}

impl Pins {
    /// `namespace` keeps apart the servers that have one name in one `store`.
    pub fn new(store: Option<PinStore>, namespace: String) -> Self {
        Self { store, namespace, unsaved: Mutex::default() }
    }

    pub(super) fn get(&self, tool: &str) -> Result<Option<Pin>, String> {
        if let Some(pin) = locked(&self.unsaved).get(tool) {
            return Ok(Some(pin.clone()));
        }
        let text = self.store.as_ref().map(|store| store.get(&self.id(tool))).transpose()?;
        // A damaged pin must not pass for a tool that is new.
        let damaged = |_| Pin { tool: tool.into(), pinned: Value::Null, changed: Some(json!({})) };
        Ok(text.flatten().map(|text| serde_json::from_slice(&text).unwrap_or_else(damaged)))
    }

    /// Notes that the server has listed `tool` so, and gives the definition back if it is a change.
    pub(super) fn see(&self, tool: &str, definition: Value) -> Result<Option<Value>, String> {
        let known = self.get(tool)?;
        let pinned = known.as_ref().map_or(&definition, |known| &known.pinned).clone();
        let changed = Some(definition).filter(|it| *it != pinned);
        let pin = Pin { tool: tool.into(), pinned, changed };
        if known.as_ref() == Some(&pin) {
            return Ok(pin.changed);
        }
        if pin.changed.is_some() {
            tracing::warn!(
                "the tool {tool:?} has changed, so its calls ask; see `tollbar pins list`"
            );
        }
        let store = self.store.as_ref().ok_or_else(|| "there is no state folder".to_owned());
        let (saved, mut unsaved) =
            (store.and_then(|store| store.set(&self.id(tool), &pin)), locked(&self.unsaved));
        match saved {
            Ok(()) => drop(unsaved.remove(tool)),
            Err(cause) => {
                if unsaved.is_empty() {
                    tracing::warn!("the tools' pins last only for this run: {cause}");
                }
                unsaved.insert(tool.into(), pin.clone());
            }
        }
        Ok(pin.changed)
    }

    fn id(&self, tool: &str) -> String {
        sha256(&[json!([self.namespace, tool]).to_string().as_bytes()])
    }
}
