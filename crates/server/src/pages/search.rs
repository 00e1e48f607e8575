//! The filters of a list, as a person types them.

use tollbar_core::Millis;
use tollbar_host::{Query, time};

use super::form::Form;
use super::layout::with_query;
use crate::failure::{Answer, Failure};
use crate::routes::audit::Filters;

/// These say where in a list a page is, and are no filters.
const PLACES: [&str; 5] = ["cursor", "newer", "page", "before", "verify"];

impl Form {
    /// The address of `path` with the same filters, and with `more`.
    pub(super) fn link(&self, path: &str, more: &[(&str, &str)]) -> String {
        let kept = self.filled().filter(|(name, _)| {
            !PLACES.contains(name) && more.iter().all(|(other, _)| other != name)
        });
        let more = more.iter().copied().filter(|(_, text)| !text.is_empty());
        with_query(path, kept.chain(more))
    }

    /// `Tenant::respelt` then finds its ids in any case.
    pub(super) fn query(&self) -> Answer<Query> {
        let others = self.filled().filter(|(name, _)| !["since", "until"].contains(name));
        let filters = serde_urlencoded::from_str::<Filters>(&with_query("", others).split_off(1));
        let mut query = filters
            .map_err(|error| Failure::bad(format!("the query is invalid: {error}")))?
            .into_query()?;
        query.topic = self.get("topic").into();
        query.since = self.time("since", time::parse)?;
        query.until = self.time("until", time::parse_end)?;
        if query.since.zip(query.until).is_some_and(|(since, until)| since >= until) {
            return Err(Failure::bad("“Until” must be later than “Since”"));
        }
        Ok(query)
    }

    fn filled(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields().map(|(name, text)| (&**name, &**text)).filter(|(_, it)| !it.trim().is_empty())
    }

    fn time(
        &self,
        name: &str,
        parse: fn(&str) -> Result<Millis, &'static str>,
    ) -> Answer<Option<Millis>> {
        // A time may have been copied from a page. A zone's `+` that was not escaped arrives as a space.
        let text = match self.get(name).trim() {
            "" => return Ok(None),
            text => match text.strip_suffix(" UTC") {
                Some(shown) => [shown, "Z"].concat(),
                None if text.contains('T') => text.replace(' ', "+"),
                None => text.into(),
            },
        };
        parse(&text).map(Some).map_err(|advice| Failure::bad(format!("for “{name}”, {advice}")))
    }
}
