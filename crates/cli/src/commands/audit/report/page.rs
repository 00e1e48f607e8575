//! Lays the report out, for a terminal or a browser.

use maud::{DOCTYPE, PreEscaped, html};

use super::sections::Section;
use crate::text::printable;

/// A longer cell pushes its neighbours aside, in place of widening every row.
const MAX_COLUMN: usize = 40;

const STYLE: &str = "body { font: 14px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .25rem .75rem .25rem 0; border-bottom: 1px solid #bbb }
p, td { overflow-wrap: anywhere } td { min-width: 6rem } tr { break-inside: avoid }";

fn cell(text: &str) -> String {
    if text.is_empty() { "-".into() } else { printable(text) }
}

pub fn text(title: &str, sections: &[Section]) -> String {
    let mut page = printable(title) + "\n";
    for Section { title, paragraphs, columns, rows } in sections {
        page += &format!("\n{}\n", title.to_uppercase());
        page.extend(paragraphs.iter().map(|paragraph| printable(paragraph) + "\n"));
        if !rows.is_empty() {
            let heading = columns.iter().map(|column| cell(column)).collect();
            let rows = rows.iter().map(|row| row.iter().map(|it| cell(it)).collect());
            page += &aligned(&[heading].into_iter().chain(rows).collect::<Vec<_>>());
        }
    }
    page
}

fn aligned(rows: &[Vec<String>]) -> String {
    let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().clamp(*width, MAX_COLUMN);
        }
    }
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}"));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn html(title: &str, sections: &[Section]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) }
                style { (PreEscaped(STYLE)) }
            }
            body { main {
                h1 { (printable(title)) }
                @for section in sections {
                    h2 { (section.title) }
                    @for paragraph in &section.paragraphs { p { (printable(paragraph)) } }
                    @if !section.rows.is_empty() { table {
                        thead { tr { @for column in &section.columns { th scope="col" { (column) } } } }
                        tbody { @for row in &section.rows { tr { @for text in row { td { (cell(text)) } } } } }
                    } }
                }
            } }
        }
    };
    page.into_string() + "\n"
}
