//! Judges where a path really leads, as the embedding found it.

use super::path::Written;
use super::{About, Judge, Need, PartKind};
use crate::matching::glob::is_under;
use crate::matching::resolve::canonical;
use crate::policy::Subject;
use crate::policy::scope::Scope;

impl<'p> Judge<'p, '_> {
    #[inline]
    pub(super) fn real_path(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        written: Written<'_>,
        need: Need<'p>,
        about: About<'_>,
    ) {
        if self.listed.is_some() || !self.request.real_paths.is_empty() {
            self.follow_links(scope, subject, written, need, about);
        }
    }

    fn follow_links(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        written: Written<'_>,
        need: Need<'p>,
        about: About<'_>,
    ) {
        let (resolver, real_paths) = (&self.policy.resolver, &self.request.real_paths);
        let absolute = resolver.absolute(written.cwd, written.path);
        // Deleting a link leaves its target alone.
        let name_start = absolute.rfind('/').filter(|_| subject.action == "delete");
        let (followed, name) =
            name_start.and_then(|at| absolute.split_at_checked(at)).unwrap_or((&absolute, ""));
        // These are often links themselves, and rules name them as they are usually written.
        let landmarks = [resolver.root(), resolver.home(), Some("/tmp")].into_iter().flatten();
        if let Some(listed) = &mut self.listed {
            let landmarks = listed.is_empty().then_some(landmarks).into_iter().flatten();
            return listed.extend(landmarks.chain([followed]).map(String::from));
        }
        let Some(real) = real_paths.get(followed) else { return };
        let real = canonical([real, name].concat().into());
        let as_usually_written = landmarks.into_iter().find_map(|landmark| {
            let target = canonical(real_paths.get(landmark)?.into());
            let rest = real.strip_prefix(&*target).filter(|_| is_under(&real, &target))?;
            Some([landmark, rest].concat())
        });
        let about = About { text: &real, kind: PartKind::File, ..about };
        let mut hit = self.first_hit(scope, &Subject { path: &real, ..subject });
        if let Some(path) = &as_usually_written {
            let other = self.first_hit(scope, &Subject { path, ..subject });
            hit = [hit, other].into_iter().flatten().max_by_key(|rule| rule.decision);
        }
        self.rule_on(hit, need, about);
    }
}
