//! A form that comes back with what was typed into it, and with why it was refused.

use std::collections::BTreeMap;

use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;

use super::text::sentence;
use crate::failure::Failure;

/// What a form was sent with. The default is a form that has not been sent.
#[derive(Default, Deserialize)]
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

/// A browser drops a line break at the start of a text area, so one is added for it to drop.
pub(super) fn text_area(label: &str, name: &str, rows: usize, text: &str) -> Markup {
    html! { label { (label) textarea name=(name) rows=(rows) dir="auto" { "\n" (text) } } }
}
