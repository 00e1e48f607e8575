//! Judges a path in each of its readings.

use std::borrow::Cow;

use super::{About, Judge, Need};
use crate::matching::path;
use crate::policy::scope::{FILESYSTEM, Scope, USUAL_ACTIONS};
use crate::policy::{Format, Subject};
use crate::request::Request;
use crate::verdict::Builtin;

/// A path as it was written, with the folder that it is relative to.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) path: &'a str,
    pub(super) cwd: &'a str,
}

impl<'p> Judge<'p, '_> {
    /// The main reading of the request's path.
    #[inline(always)]
    pub(super) fn canonical_path<'a>(&self, request: &'a Request<'_>) -> Cow<'a, str> {
        match (self.policy.format(), &*request.path) {
            (Format::Vanzik, "") => ".".into(),
            (Format::Vanzik, written) => path::canonical(written),
            (Format::Tollbar, "") => "".into(),
            (Format::Tollbar, written) => self.policy.resolver.resolve(&request.cwd, written),
        }
    }

    /// Judges `subject` with the request's path, if it has one.
    pub(super) fn with_path(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        request: &Request<'_>,
        need: Need<'p>,
        about: About<'_>,
    ) {
        let written = Written { path: &request.path, cwd: &request.cwd };
        match self.policy.format() {
            _ if written.path.is_empty() => {
                self.subject(
                    scope,
                    Subject { path: &self.canonical_path(request), ..subject },
                    need,
                    about,
                );
            }
            Format::Vanzik => self.path_as_text(scope, subject, written, need, about),
            Format::Tollbar => {
                self.resolved_path(scope, subject, written, need, about);
                // With no action stated, it may be any.
                if subject.action.is_empty() && about.scope == FILESYSTEM {
                    for action in USUAL_ACTIONS {
                        let (subject, about) =
                            (Subject { action, ..subject }, About { action, ..about });
                        self.resolved_path(scope, subject, written, Need::NoObjection, about);
                    }
                }
            }
        }
    }

    pub(super) fn path_as_text(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        written: Written<'_>,
        need: Need<'p>,
        about: About<'_>,
    ) {
        let mut spelling = |path: &str, need| {
            if about.scope == FILESYSTEM && path::escapes(path) {
                let reason = "The path leads out of the working folder".into();
                self.record(about, Builtin::deny("filesystem:path_traversal", reason));
            } else {
                self.subject(scope, Subject { path, ..subject }, need, about);
            }
        };
        let canonical = path::canonical(written.path);
        spelling(&canonical, need);
        if let Cow::Owned(canonical) = &canonical {
            // Whoever does not decode a `..` stays where the path began.
            let mut need =
                if path::hides_parent_segment(written.path) { need } else { Need::NoObjection };
            for other in path::other_spellings(written.path) {
                let need = std::mem::replace(&mut need, Need::NoObjection);
                if other != *canonical {
                    spelling(&other, need);
                }
            }
        }
        self.real_path(scope, subject, written, need, about);
    }

    pub(super) fn resolved_path(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        written: Written<'_>,
        need: Need<'p>,
        about: About<'_>,
    ) {
        let resolver = &self.policy.resolver;
        let path = resolver.resolve(written.cwd, written.path);
        self.subject(scope, Subject { path: &path, ..subject }, need, about);
        for (other, leads_elsewhere) in resolver.other_readings(written.cwd, written.path) {
            if other != path {
                let need = if leads_elsewhere { need } else { Need::NoObjection };
                self.subject(scope, Subject { path: &other, ..subject }, need, about);
            }
        }
        self.real_path(scope, subject, written, need, about);
    }
}
