//! A report as JUnit XML.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::report::Report;
use super::suite::Suite;
use crate::text::printable;

type Xml = Writer<Vec<u8>>;

pub fn document(report: &Report) -> io::Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let counts = counts(report.passed + report.failed, report.failed, report.errors);
    xml.create_element("testsuites")
        .with_attribute(("name", "tollbar"))
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|xml| report.files.iter().try_for_each(|each| suite(xml, each)))?;
    Ok(String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n")
}

/// A file that did not load counts as one test with an error.
fn counts(tests: usize, failures: usize, errors: usize) -> [(&'static str, String); 3] {
    [("tests", tests + errors), ("failures", failures), ("errors", errors)]
        .map(|(name, count)| (name, count.to_string()))
}

fn suite(xml: &mut Xml, suite: &Suite) -> io::Result<()> {
    let file = printable(&suite.file);
    let counts = counts(suite.tests.len(), suite.failed(), suite.error.iter().count());
    xml.create_element("testsuite")
        .with_attribute(("name", file.as_str()))
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|xml| {
            if let Some(error) = &suite.error {
                let lines: Vec<_> = error.to_string().lines().map(String::from).collect();
                case(xml, &file, "(load)", "error", &lines)?;
            }
            let mut tests = suite.tests.iter();
            tests.try_for_each(|test| case(xml, &file, &test.name, "failure", &test.failures))
        })?;
    Ok(())
}

fn case(xml: &mut Xml, file: &str, name: &str, kind: &str, problems: &[String]) -> io::Result<()> {
    // XML cannot hold most control characters, even as references.
    let name = printable(name);
    let problems: Vec<_> = problems.iter().map(|problem| printable(problem)).collect();
    let element =
        xml.create_element("testcase").with_attributes([("name", &*name), ("classname", file)]);
    match problems.first() {
        None => element.write_empty()?,
        Some(first) => element.write_inner_content(|xml| {
            xml.create_element(kind)
                .with_attribute(("message", first.as_str()))
                .write_text_content(BytesText::new(&problems.join("\n")))
                .map(drop)
        })?,
    };
    Ok(())
}
