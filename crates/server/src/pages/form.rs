//! A form that comes back with what was typed into it, and with why it was refused.

use std::collections::BTreeMap;

use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;

use super::text::sentence;
use crate::failure::Failure;

/// What a form was sent with. The default is a form that has not been sent.
#[derive(Clone, Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Form {
    fields: BTreeMap<String, String>,
    #[serde(skip)]
    failure: Option<Failure>,
}

impl Form {
    /// What was typed; empty if the field was not sent.
    pub(super) fn get(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", String::as_str)
    }

    /// Each field but the CSRF token.
    pub(super) fn fields(&self) -> impl Iterator<Item = (&String, &String)> {
        self.fields.iter().filter(|(name, _)| *name != "csrf")
    }

    /// A line of text with what was typed into it, or else with `example` in grey.
    pub(super) fn input(&self, label: &str, name: &str, example: &str) -> Markup {
        let example = Some(example).filter(|it| !it.is_empty());
        html! { label { (label) input name=(name) value=(self.get(name)) placeholder=[example] autocomplete="off" autocapitalize="none"; } }
    }

    /// The same for one that must not be empty.
    pub(super) fn required(&self, label: &str, name: &str, max_length: usize) -> Markup {
        html! { label { (label) input name=(name) value=(self.get(name)) required maxlength=(max_length) autocapitalize="none"; } }
    }

    /// Passes a field on, if it was sent.
    pub(super) fn hidden(&self, name: &str) -> Markup {
        html! { @if !self.get(name).is_empty() { input type="hidden" name=(name) value=(self.get(name)); } }
    }

    /// The items of a field that has commas between them.
    pub(super) fn list(&self, name: &str) -> Vec<&str> {
        self.get(name).split(',').filter(|item| !item.trim().is_empty()).collect()
    }

    pub(super) fn refused(self, failure: Failure) -> Self {
        Self { failure: Some(failure), ..self }
    }

    /// Why it was refused, if it was.
    pub(super) fn problem(&self) -> Markup {
        html! { @if let Some(failure) = &self.failure { (problem(failure)) } }
    }

    /// Gives `page` the status of the refusal, if there is one.
    pub(super) fn respond(&self, mut page: Response) -> Response {
        self.failure.iter().for_each(|failure| *page.status_mut() = failure.status);
        page
    }
}

/// Scripts find it by its class.
pub(super) fn problem(failure: &Failure) -> Markup {
    html! { p.problem.notice.deny role="alert" { (sentence(&failure.error)) } }
}

/// Each option is a value with its label.
pub(super) fn select(label: &str, name: &str, options: &[(&str, &str)], chosen: &str) -> Markup {
    html! { label { (label) select name=(name) {
        @for (value, label) in options { option value=(value) selected[*value == chosen] { (label) } }
    } } }
}

/// A browser drops a line break at the start of a text area, so one is added for it to drop.
pub(super) fn text_area(label: &str, name: &str, rows: usize, text: &str) -> Markup {
    html! { label { (label) textarea name=(name) rows=(rows) dir="auto" { "\n" (text) } } }
}
