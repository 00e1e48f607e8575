//! Turns the functions that need never run into bare traps, and blanks all that only they use.
//!
//! wasm-opt cannot do the second part, as it cannot tell an address from a number. The linker's
//! relocations can.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use wasmparser::{
    ExternalKind, FunctionBody, KnownCustom, Linking, Operator, Parser, Payload, RelocationType,
    SymbolFlags, SymbolInfo, TypeRef,
};

/// The starts of their names.
const TRAPS: [&str; 16] = [
    // Nothing can print a panic's message in this target.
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
    // `tollbar-rules` refuses or replaces `\p` before it compiles a regular expression.
    "regex_syntax::hir::translate::TranslatorI::hir_unicode_class",
    // Its indexes have no prefilter, and its regular expressions never run backwards.
    "aho_corasick::packed::api::Builder::build",
    "aho_corasick::util::prefilter::RareBytesBuilder::add",
    "aho_corasick::util::prefilter::StartBytesBuilder::add",
    "regex_automata::nfa::thompson::range_trie::NextInsert::",
    "regex_automata::nfa::thompson::range_trie::RangeTrie::add_transition",
];

/// A function or a piece of data.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    Function(u32),
    /// Where it is in the file.
    Data(Range<usize>),
}

/// What the linker says of a module.
#[derive(Default)]
struct Linked<'m> {
    bodies: BTreeMap<u32, FunctionBody<'m>>,
    data: Vec<Range<usize>>,
    traps: HashSet<u32>,
    exports: Vec<Item>,
    /// By the place in the file that holds the item's index or address.
    mentions: BTreeMap<usize, Item>,
}

/// `module` must be linked with `--emit-relocs`. Everything stays in its place.
pub fn prune(module: &[u8]) -> Result<Vec<u8>> {
    let linked = Linked::read(module)?;
    let reached = linked.reached()?;
    let mut pruned = module.to_vec();
    for (index, body) in &linked.bodies {
        if linked.traps.contains(index) || !reached.contains(&Item::Function(*index)) {
            // As code, zeros are no locals and then `unreachable`. The closing `end` stays.
            pruned.get_mut(body.range().start..body.range().end - 1).unwrap_or_default().fill(0);
        }
    }
    for range in linked.data {
        pruned.get_mut(range).unwrap_or_default().fill(0);
    }
    // Texts may share bytes, so those in use are put back last.
    for item in reached {
        if let Item::Data(range) = item {
            let bytes = module.get(range.clone()).context("a symbol is outside the module")?;
            pruned.get_mut(range).unwrap_or_default().copy_from_slice(bytes);
        }
    }
    Ok(pruned)
}

impl<'m> Linked<'m> {
    fn read(module: &'m [u8]) -> Result<Self> {
        let mut linked = Self::default();
        let (mut sections, mut segments, mut symbols) = (Vec::new(), Vec::new(), Vec::new());
        let mut functions = 0;
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            sections.extend(payload.as_section().map(|(_, range)| range.start));
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        functions += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        let is_function = export.kind == ExternalKind::Func;
                        linked.exports.extend(is_function.then_some(Item::Function(export.index)));
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    linked.bodies.insert(functions, body);
                    functions += 1;
                }
                Payload::DataSection(data) => {
                    for segment in data {
                        let segment = segment?;
                        segments.push(segment.range.end - segment.data.len()..segment.range.end);
                    }
                }
                Payload::CustomSection(custom) => match custom.as_known() {
                    KnownCustom::Linking(parts) => {
                        for part in parts {
                            let Linking::SymbolTable(table) = part? else { continue };
                            for symbol in table {
                                symbols.push(linked.add(symbol?, &segments));
                            }
                        }
                    }
                    KnownCustom::Reloc(relocations) => {
                        let start = sections.get(relocations.section_index() as usize);
                        let start = start.context("a relocation has no section")?;
                        for entry in relocations.entries() {
                            let entry = entry?;
                            // The index of a type is no symbol's.
                            if entry.ty != RelocationType::TypeIndexLeb
                                && let Some(Some(item)) = symbols.get(entry.index as usize)
                            {
                                linked.mentions.insert(start + entry.offset as usize, item.clone());
                            }
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        ensure!(!linked.mentions.is_empty(), "the module was linked without its relocations");
        Ok(linked)
    }

    fn add(&mut self, symbol: SymbolInfo<'_>, segments: &[Range<usize>]) -> Option<Item> {
        match symbol {
            SymbolInfo::Func { index, name, .. } => {
                let name = format!("{:#}", rustc_demangle::demangle(name.unwrap_or_default()));
                self.traps.extend(TRAPS.iter().any(|it| name.starts_with(it)).then_some(index));
                Some(Item::Function(index))
            }
            SymbolInfo::Data { flags, symbol: Some(symbol), .. } => {
                // Data that starts as zeros has no segment in the file.
                let start = segments.get(symbol.index as usize)?.start + symbol.offset as usize;
                let range = start..start + symbol.size as usize;
                if flags.contains(SymbolFlags::EXPORTED) {
                    self.exports.push(Item::Data(range.clone()));
                }
                self.data.push(range.clone());
                Some(Item::Data(range))
            }
            _ => None,
        }
    }

    fn reached(&self) -> Result<HashSet<Item>> {
        let (mut reached, mut waiting) = (HashSet::new(), self.exports.clone());
        while let Some(item) = waiting.pop() {
            match &item {
                _ if !reached.insert(item.clone()) => {}
                Item::Function(index) => waiting.extend(self.used_by(*index)?),
                Item::Data(range) => waiting.extend(self.mentioned_in(range.clone())),
            }
        }
        Ok(reached)
    }

    /// Leaves out what is named only on the straight way into a trap, such as a panic's message.
    fn used_by(&self, function: u32) -> Result<Vec<Item>> {
        use Operator::{Br, BrIf, BrTable, Call, CallIndirect, Else, End, If, Return};
        let mut used = Vec::new();
        let Some(body) = self.bodies.get(&function).filter(|_| !self.traps.contains(&function))
        else {
            return Ok(used);
        };
        let (mut code, mut straight_from) = (body.get_operators_reader()?, body.range().start);
        while !code.eof() {
            let (operator, end) = (code.read()?, code.original_position());
            match operator {
                Call { function_index } if self.traps.contains(&function_index) => {
                    straight_from = end;
                }
                // The linker's own functions have no relocations.
                Call { function_index } => used.push(Item::Function(function_index)),
                CallIndirect { .. } | Return | If { .. } | Else | End => {}
                Br { .. } | BrIf { .. } | BrTable { .. } => {}
                _ => continue,
            }
            used.extend(self.mentioned_in(straight_from..end));
            straight_from = end;
        }
        Ok(used)
    }

    fn mentioned_in(&self, range: Range<usize>) -> impl Iterator<Item = Item> {
        self.mentions.range(range).map(|(_, item)| item.clone())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::prune;
    use crate::setup::{WASM_TARGET, wasm_target};
    use crate::tool::{node, output, program, run};

    /// It reaches its texts only through a table of functions, and a table of addresses.
    const SOURCE: &str = r#"
        static WORDS: [&str; 2] = ["first word", "the second word"];
        static STEPS: [fn(usize) -> usize; 2] = [sum, half];

        fn sum(at: usize) -> usize {
            WORDS[at].bytes().map(usize::from).sum()
        }

        fn half(number: usize) -> usize {
            assert!(number % 2 == 0, "only a panic says this");
            number / 2
        }

        #[unsafe(no_mangle)]
        pub extern "C" fn step(which: usize, number: usize) -> usize {
            STEPS[which](number)
        }"#;

    const CALLER: &str = "
        const module = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
        const { step } = new WebAssembly.Instance(module).exports;
        const answers = [step(0, 0), step(0, 1), step(1, 8)];
        try { step(1, 7); } catch (error) { answers.push(error.message); }
        console.log(answers.join(' '));";

    fn compile(flags: &[&str]) -> Vec<u8> {
        wasm_target().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let (source, module) = (folder.path().join("steps.rs"), folder.path().join("steps.wasm"));
        fs::write(&source, SOURCE).unwrap();
        let mut rustc = program("rustc");
        rustc.args(["--edition=2024", "--crate-type=cdylib", "--target", WASM_TARGET]);
        rustc.args(["-O", "-Cstrip=debuginfo"]).args(flags);
        run(rustc.arg(source).arg("-o").arg(&module)).unwrap();
        fs::read(module).unwrap()
    }

    #[test]
    fn a_pruned_module_answers_as_before_and_has_no_panic_messages() {
        let whole = compile(&["-Clink-arg=--emit-relocs"]);
        let pruned = prune(&whole).unwrap();
        for (module, has_message) in [(whole, true), (pruned, false)] {
            let text = String::from_utf8_lossy(&module);
            assert_eq!(text.contains("only a panic says this"), has_message);
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, &module).unwrap();
            let answers = output(node().args(["--eval", CALLER]).arg(file.path()));
            assert_eq!(answers.as_deref(), Some("1028 1465 4 unreachable"));
        }
    }

    #[test]
    fn a_module_without_relocations_is_refused() {
        assert!(prune(&compile(&[])).unwrap_err().to_string().contains("without its relocations"));
    }
}
