//! Registering and removing tools.

use maud::html;
use tollbar_host::{Connector, Count};

use super::form::Form;
use super::keys::PAGE_SIZE;
use super::paging::{Numbered, counted};
use super::visit::{Shown, Submitted, Visit};
use crate::access::{ADMIN, Access};
use crate::failure::{Answer, Failure};
use crate::input::Asked;

pub(super) async fn page(Visit(access): Visit<ADMIN>, query: Answer<Asked<Form>>) -> Shown {
    render(&access, &query?.0, &Form::default()).await
}

async fn render(access: &Access<ADMIN>, query: &Form, form: &Form) -> Shown {
    let tools = access.store(|tenant| tenant.tools()).await?;
    let page = Numbered::of(query, "page", PAGE_SIZE).within(tools.len());
    let count = Count::Exactly(tools.len() as u64);
    Ok(form.respond(access.page("tools", "Tools", html! {
        h1 { "Tools" }
        (form.problem())
        form.filters method="post" action=(access.to("tools")) {
            (access.csrf_field())
            (form.required("Name, as rules match it", "name", 128))
            @if access.is_everywhere() {
                (form.input("Connector's URL, if the host runs it", "url", ""))
                (form.input("A header for it", "header", "Authorization: Bearer …"))
            }
            button { "Add the tool" }
        }
        @if tools.is_empty() {
            p.faint { "The tenant has no tools yet. Only agents that speak the runs protocol need them." }
        } @else {
            p { strong #count { (counted(count, "tool")) } }
        }
        ul.list.items { @for tool in page.items(&tools) { li {
            div {
                strong { (tool.name) } " " code { (tool.id) }
                p.faint { @match &tool.connector {
                    Some(connector) => { "The host runs it at " (connector.origin()) }
                    None => "The agent runs it",
                } }
            }
            (access.confirmed("tools/remove", ["Remove…", "Remove the tool"], ["id", &tool.id]))
        } } }
        (page.paging(count, query, &access.to("tools")))
    })))
}

pub(super) async fn add(Submitted(access, form): Submitted<ADMIN, Form>) -> Shown {
    match register(&access, &form).await {
        Ok(()) => Ok(access.go_to("tools")),
        Err(failure) => render(&access, &Form::default(), &form.refused(failure)).await,
    }
}

async fn register(access: &Access<ADMIN>, form: &Form) -> Answer<()> {
    let header = Some(form.get("header").trim()).filter(|it| !it.is_empty());
    let connector = match (form.get("url").trim(), header) {
        ("", None) => None,
        // It would reach whatever the server can.
        _ if !access.is_everywhere() => {
            return Err(Failure::forbidden("only an admin of all tenants can name a connector"));
        }
        (url, _) => Some(Connector::new(url, header.as_slice(), None)?),
    };
    let (author, name) = (access.author(), form.get("name").trim().to_owned());
    access.store(move |tenant| tenant.by(author).add_tool(&name, None, connector).map(drop)).await
}

pub(super) async fn remove(Submitted(access, form): Submitted<ADMIN, Form>) -> Shown {
    let author = access.author();
    access.store(move |tenant| tenant.by(author).remove_tool(form.get("id"))).await?;
    Ok(access.go_to("tools"))
}
