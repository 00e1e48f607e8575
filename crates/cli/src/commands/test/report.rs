//! The results of a run.

use serde::Serialize;

use super::suite::Suite;
use crate::status::Status;
use crate::text::{BAD, GOOD, counted, printable};

#[derive(Serialize)]
pub struct Report {
    pub passed: usize,
    pub failed: usize,
    /// How many files did not load.
    pub errors: usize,
    pub files: Vec<Suite>,
}

impl Report {
    pub fn new(files: Vec<Suite>) -> Self {
        let failed = files.iter().map(Suite::failed).sum();
        let passed = files.iter().map(|suite| suite.tests.len()).sum::<usize>() - failed;
        let errors = files.iter().filter(|suite| suite.error.is_some()).count();
        Self { passed, failed, errors, files }
    }

    pub fn status(&self) -> Status {
        if self.errors > 0 {
            Status::Unusable
        } else if self.failed > 0 || self.passed == 0 {
            Status::Failure
        } else {
            Status::Success
        }
    }

    pub fn text(&self, verbose: bool) -> String {
        let mut text = String::new();
        for suite in &self.files {
            let file = printable(&suite.file);
            if suite.error.is_some() {
                text += &format!("{BAD}FAIL{BAD:#}  {file}  did not load\n");
            }
            for test in suite.tests.iter().filter(|test| verbose || !test.passed) {
                let (style, mark) = if test.passed { (GOOD, "PASS") } else { (BAD, "FAIL") };
                let (line, name) = (test.line, printable(&test.name));
                text += &format!("{style}{mark}{style:#}  {file}:{line}  {name}\n");
                for failure in &test.failures {
                    text += &format!("      {}\n", printable(failure));
                }
            }
        }
        let style = if self.status() == Status::Success { GOOD } else { BAD };
        text += &format!("{style}{} passed, {} failed{style:#}", self.passed, self.failed);
        if self.errors > 0 {
            text += &format!(", {} did not load", counted(self.errors, "file"));
        }
        text + "\n"
    }
}
