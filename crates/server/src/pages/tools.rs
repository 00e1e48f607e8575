//! Registering and removing tools.

use maud::html;
use serde::Deserialize;
use tollbar_host::Connector;

use super::keys::Which;
use super::visit::{Shown, Submitted, Visit};
use crate::access::ADMIN;
use crate::failure::Failure;

pub(super) async fn page(Visit(access): Visit<ADMIN>) -> Shown {
    let tools = access.store(|tenant| tenant.tools()).await?;
    Ok(access.page("tools", "Tools", html! {
        h1 { "Tools" }
        form.filters method="post" action=(access.to("tools")) {
            (access.csrf_field())
            label { "Name, as rules match it" input name="name" required maxlength="128"; }
            @if access.is_everywhere() {
                label { "Connector's URL, if the host runs it" input name="url" type="url"; }
                label { "A header for it" input name="header" autocomplete="off" placeholder="Authorization: Bearer …"; }
            }
            button { "Add the tool" }
        }
        @if tools.is_empty() { p.faint { "The tenant has no tools yet. Only agents that speak the runs protocol need them." } }
        ul.list.items { @for tool in &tools { li {
            div {
                strong { (tool.name) } " " code { (tool.id) }
                p.faint { @match &tool.connector {
                    Some(connector) => { "The host runs it at " (connector.origin()) }
                    None => "The agent runs it",
                } }
            }
            details.confirm { summary { "Remove…" } form method="post" action=(access.to("tools/remove")) {
                (access.csrf_field())
                button.deny name="id" value=(tool.id) { "Remove the tool" }
            } }
        } } }
    }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NewTool {
    name: String,
    url: String,
    header: String,
}

pub(super) async fn add(Submitted(access, tool): Submitted<ADMIN, NewTool>) -> Shown {
    let header = Some(tool.header.trim()).filter(|it| !it.is_empty());
    let connector = match (tool.url.trim(), header) {
        ("", None) => None,
        // It would reach whatever the server can.
        _ if !access.is_everywhere() => {
            return Err(
                Failure::forbidden("only an admin of all tenants can name a connector").into()
            );
        }
        (url, _) => Some(Connector::new(url, header.as_slice(), None)?),
    };
    let author = access.author();
    access
        .store(move |tenant| tenant.by(author).add_tool(tool.name.trim(), None, connector))
        .await?;
    Ok(access.go_to("tools"))
}

pub(super) async fn remove(Submitted(access, Which { id }): Submitted<ADMIN, Which>) -> Shown {
    let author = access.author();
    access.store(move |tenant| tenant.by(author).remove_tool(&id)).await?;
    Ok(access.go_to("tools"))
}
