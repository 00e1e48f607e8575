//! Compiles the YAML files, so that starting Tollbar reads none of them.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tollbar_catalog::Records;
use tollbar_text::diagnostic::{PolicyError, Report};
use tollbar_text::read::{Named, Reader, field};
use tollbar_text::yaml;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Neither UTF-8 nor one of postcard's variable-length numbers has these bytes.
const END_OF_RECORD: [u8; 2] = [0xfe, 0];
const BLOCK_RECORDS: usize = 16;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut source = String::new();
    let mut lists = BTreeMap::new();
    for file in yaml_files("conventions")? {
        for (name, list) in load(&file, parse_lists)?.0 {
            lists.insert(name.to_uppercase(), list);
        }
    }
    let first_release = lists.remove("FIRST_RELEASE").unwrap_or_default();
    for (name, list) in lists {
        writeln!(source, "pub static {name}: &[&str] = &{list:?};")?;
    }

    let (mut records, mut names, mut lines) = (Records::default(), Vec::new(), String::new());
    let (mut places, mut launches, mut examples) = (Vec::new(), Vec::new(), Vec::new());
    for file in yaml_files(".")? {
        for program in load(&file, tollbar_catalog::parse)? {
            examples.extend(program.examples.iter().map(|example| example.line.value.clone()));
            launches.push(program.entry.role().is_some());
            places.push(records.add(program.entry).map_err(|error| error.to_string())?);
            writeln!(lines, "{}", program.names.join(" "))?;
            for name in program.names {
                if name.is_empty() || name.contains(char::is_whitespace) {
                    return Err(format!("{}: `{name}` is not one word", file.display()).into());
                }
                if names.contains(&name) {
                    return Err(format!("{}: `{name}` has two entries", file.display()).into());
                }
                names.push(name);
            }
        }
    }
    if let Some(name) = first_release.iter().find(|name| !names.contains(name)) {
        return Err(format!("`{name}` was in the first release, and needs an entry").into());
    }
    let in_first_release: Vec<_> = names.iter().map(|name| first_release.contains(name)).collect();
    writeln!(source, "const END_OF_RECORD: [u8; 2] = {END_OF_RECORD:?};")?;
    writeln!(source, "const BLOCK_RECORDS: usize = {BLOCK_RECORDS};")?;
    writeln!(source, "pub const NAME_COUNT: usize = {};", names.len())?;
    writeln!(
        source,
        "static COLUMNS: Columns = Columns {{ names: {lines:?}, records: &{places:?}, \
         launches: &{launches:?}, in_first_release: &{in_first_release:?} }};"
    )?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let numbers = records.all.iter().map(|record| &*record.numbers).collect();
    let texts = records.all.iter().map(|record| &*record.texts).collect();
    source += &packed("NUMBERS", numbers, &out)?;
    source += &packed("TEXTS", texts, &out)?;
    fs::write(out.join("examples"), examples.join("\0"))?;
    Ok(fs::write(out.join("tables.rs"), source)?)
}

/// Writes `pieces` end to end into the folder `out`, and gives the source of a static that has them.
fn packed(name: &str, pieces: Vec<&[u8]>, out: &Path) -> Result<String> {
    let (mut all, mut blocks) = (Vec::new(), Vec::new());
    for block in pieces.chunks(BLOCK_RECORDS) {
        blocks.push(all.len());
        for piece in block {
            if piece.array_windows().any(|pair| *pair == END_OF_RECORD) {
                return Err("an entry holds the number 254 where it would end its record".into());
            }
            all.extend(piece.iter().chain(&END_OF_RECORD));
        }
    }
    fs::write(out.join(name), all)?;
    let bytes = format!(r#"include_bytes!(concat!(env!("OUT_DIR"), "/{name}"))"#);
    Ok(format!("pub static {name}: Packed = Packed {{ bytes: {bytes}, blocks: &{blocks:?} }};\n"))
}

fn yaml_files(folder: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        files.extend(Some(entry?.path()).filter(|path| path.extension() == Some("yaml".as_ref())));
    }
    files.sort();
    Ok(files)
}

fn load<T>(file: &Path, parse: fn(&str) -> std::result::Result<T, PolicyError>) -> Result<T> {
    Ok(parse(&fs::read_to_string(file)?).map_err(|error| format!("{}: {error}", file.display()))?)
}

fn parse_lists(text: &str) -> std::result::Result<Named<Vec<String>>, PolicyError> {
    let mut reader = Reader { report: Report::default(), is_strict: true };
    let lists = field(&yaml::parse(text)?, "the file", &mut reader);
    reader.report.finish().map(|_| lists)
}
