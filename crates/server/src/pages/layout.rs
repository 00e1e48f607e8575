//! What surrounds every page.

use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{DOCTYPE, Markup, html};
use tollbar_host::Role;

use super::text::shown;
use crate::access::Access;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

fn fragment(markup: Markup) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, markup.into_string()).into_response()
}

pub(super) fn document(title: &str, body: Markup) -> Response {
    fragment(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Tollbar" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/style.css";
            }
            body { (body) }
        }
    })
}

pub(super) fn with_query<'a>(
    path: &str,
    pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> String {
    url::form_urlencoded::Serializer::for_suffix([path, "?"].concat(), path.len() + 1)
        .extend_pairs(pairs)
        .finish()
}

impl<const WHO: u8> Access<WHO> {
    /// The path of one of the tenant's pages.
    pub(super) fn to(&self, page: &str) -> String {
        format!("/t/{}/{page}", self.served.tenant.name())
    }

    pub(super) fn go_to(&self, page: &str) -> Response {
        Redirect::to(&self.to(page)).into_response()
    }

    pub(super) fn csrf_field(&self) -> Markup {
        html! { input type="hidden" name="csrf" value=[self.identity.as_ref().map(|it| it.csrf_token())]; }
    }

    /// A button that shows only after a first click, and posts one field.
    pub(super) fn confirmed(
        &self,
        page: &str,
        [first, then]: [&str; 2],
        [name, value]: [&str; 2],
    ) -> Markup {
        html! { details.confirm { summary { (first) } form method="post" action=(self.to(page)) {
            (self.csrf_field())
            button.deny name=(name) value=(value) { (then) }
        } } }
    }

    /// Whether the key counts in all tenants.
    pub(super) fn is_everywhere(&self) -> bool {
        self.identity.as_ref().is_some_and(|it| it.key.tenant.is_none())
    }

    /// `section` is the one that the menu marks.
    pub(super) fn page(&self, section: &str, title: &str, content: Markup) -> Response {
        let (key, tenant) = (self.identity.as_ref().map(|it| &it.key), self.served.tenant.name());
        let sections = [
            ("inbox", "Inbox"),
            ("overview", "Overview"),
            ("audit", "Audit"),
            ("sessions", "Sessions"),
            ("policy", "Policy"),
            ("keys", "Keys"),
            ("tools", "Tools"),
        ];
        let offered =
            if key.is_some_and(|key| key.role == Role::Admin) { sections.len() } else { 5 };
        let tenants = if self.is_everywhere() { self.app.tenants.names() } else { Vec::new() };
        document(
            title,
            html! {
                a.skip href="#content" { "Skip to the content" }
                header.top data-source=(self.to("account")) {
                    strong.brand { img src="/assets/icon.svg" alt="" width="22" height="22"; "Tollbar" }
                    nav aria-label="Sections" {
                        @for (page, label) in sections.iter().take(offered) {
                            a href=(self.to(page)) aria-current=[(*page == section).then_some("page")] { (label) }
                        }
                    }
                    div.account {
                        @if tenants.len() > 1 {
                            details.tenants {
                                summary aria-label={ "Tenant: " (tenant) } { (tenant) }
                                nav aria-label="Tenants" { @for name in &tenants { a href={ "/t/" (name) "/" (if section.is_empty() { "inbox" } else { section }) } { (name) } } }
                            }
                        } @else {
                            span.tag { (tenant) }
                        }
                        form method="post" action="/sign-out" {
                            (self.csrf_field())
                            button.plain { "Sign out " @if let Some(key) = key { span.viewer { (shown(&key.name)) } } }
                        }
                    }
                }
                main #content {
                    @if let Some(fault) = self.served.fault() { p.notice.deny role="alert" { (super::text::sentence(&fault)) } }
                    (content)
                }
                script type="module" src="/assets/account.js" {}
                script type="module" src="/assets/forms.js" {}
            },
        )
    }
}
