//! Who is looking at a page, and forms that are surely theirs.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::form::Form;
use super::{layout, resend, trouble};
use crate::access::Access;
use crate::app::App;
use crate::failure::Failure;
use crate::input;
use crate::prefix::Named;

const MAX_FORM_BYTES: usize = 1 << 20;
const TOKEN_LENGTH: usize = 64;

pub(super) type Shown = Result<Response, Trouble>;

/// A failure, for a person.
pub(super) enum Trouble {
    SignInFirst {
        next: String,
    },
    /// The page that offers to send a form again.
    SendAgain(Box<Response>),
    Failed(Failure),
}

impl<E: Into<Failure>> From<E> for Trouble {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl IntoResponse for Trouble {
    fn into_response(self) -> Response {
        match self {
            Self::SignInFirst { next } => {
                Redirect::to(&layout::with_query("/sign-in", [("next", &*next)])).into_response()
            }
            Self::SendAgain(page) => *page,
            Self::Failed(failure) => trouble::page(&failure),
        }
    }
}

/// A browser that has signed in.
pub(super) struct Visit<const WHO: u8>(pub(super) Access<WHO>);

impl<const WHO: u8> FromRequestParts<Arc<App>> for Visit<WHO> {
    type Rejection = Trouble;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Trouble> {
        let Some(identity) = app.signed_in(&parts.headers).await? else {
            let wanted = parts.extensions.get::<Named>().filter(|_| parts.method.is_safe());
            let next =
                wanted.and_then(|named| named.uri.path_and_query()).map_or("/", |it| it.as_str());
            return Err(Trouble::SignInFirst { next: next.into() });
        };
        trouble::note_viewer(parts, app, Some(&identity)).await;
        Ok(Self(Access::admit(parts, app, Some(identity)).await?))
    }
}

/// A form from one of our own pages.
pub(super) struct Submitted<const WHO: u8, T>(pub(super) Access<WHO>, pub(super) T);

#[derive(Deserialize)]
pub(super) struct Token {
    #[serde(default)]
    pub(super) csrf: String,
}

impl<const WHO: u8, T: DeserializeOwned> FromRequest<Arc<App>> for Submitted<WHO, T> {
    type Rejection = Trouble;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Trouble> {
        let (parts, body) = request.into_parts();
        app.same_origin(&parts.headers)?;
        let identity = app.signed_in(&parts.headers).await?;
        trouble::note_viewer(&parts, app, identity.as_ref()).await;
        let bytes = input::bytes(body, MAX_FORM_BYTES).await?;
        let sent: Form = form(&bytes)?;
        let confirmed = identity.as_ref().map(|it| it.confirm(sent.get("csrf")));
        // A token of the right length is that of an earlier sign-in.
        if !matches!(confirmed, Some(Ok(()))) && sent.get("csrf").len() == TOKEN_LENGTH {
            let action = parts.extensions.get::<Named>().map_or("/", |named| named.uri.path());
            return Err(Trouble::SendAgain(resend::page(sent, action, identity.as_ref()).into()));
        }
        confirmed.ok_or(Trouble::SignInFirst { next: "/".into() })??;
        Ok(Self(Access::admit(&parts, app, identity).await?, form(&bytes)?))
    }
}

pub(super) async fn read_form<T: DeserializeOwned>(body: axum::body::Body) -> Result<T, Failure> {
    form(&input::bytes(body, MAX_FORM_BYTES).await?)
}

fn form<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Failure> {
    // A browser sends each line break as CRLF, whatever was typed.
    serde_urlencoded::from_str(&String::from_utf8_lossy(bytes).replace("%0D%0A", "%0A"))
        .map_err(|error| Failure::bad(format!("the form is invalid: {error}")))
}
