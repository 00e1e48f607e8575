//! A request, with what is costly to derive from it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use serde_json::Value;
use tollbar_plan::{EXACT_KEYS, MAX_REQUEST_BYTES, Money, Request, json_bytes};
use tollbar_read::names_place;
use tollbar_rules::digest::sha256;
use tollbar_rules::{Assessment, Settings};

use crate::audit::{Masked, Masker};
use crate::content::content_digest;

/// The keys of `meta` in which a server notes its client's root and home folders.
pub const FOLDER_KEYS: [&str; 2] = ["tollbar_root", "tollbar_home"];

/// The key of `meta` with the digest of a tool's definition, if that is not the pinned one. An
/// approval is bound to it.
pub const CHANGED_TOOL: &str = "tollbar_changed_tool";

/// How a person is asked about an action.
#[derive(Debug, Clone, Copy, Default)]
pub struct Asking {
    /// The keys of `meta` that an approval is bound to, besides those of exact numbers; all, if `None`.
    pub bound_meta: Option<&'static [&'static str]>,
    /// The caller asks with a prompt of its own, so no approval is opened.
    pub is_delegated: bool,
}

/// A request on its way through a [`LedgerUpdate`](super::LedgerUpdate).
#[derive(Debug)]
pub struct Action<'a> {
    /// As the agent sent it.
    pub request: Cow<'a, Request<'a>>,
    /// Those of the policy that judged it.
    pub settings: Arc<Settings>,
    /// What happens if a rule asks.
    pub asking: Asking,
    digest: OnceCell<String>,
    former_digest: OnceCell<Option<String>>,
    masked: OnceCell<Masked>,
}

impl<'a> Action<'a> {
    /// Derives nothing yet.
    pub fn new(request: Cow<'a, Request<'a>>, settings: Arc<Settings>) -> Self {
        Self {
            request,
            settings,
            asking: Asking::default(),
            digest: OnceCell::new(),
            former_digest: OnceCell::new(),
            masked: OnceCell::new(),
        }
    }

    /// Masks the request now, so that this need not be done while a store is locked.
    pub fn prepare(&self) {
        self.masked();
    }

    pub(super) fn masked(&self) -> &Masked {
        self.masked.get_or_init(|| Masker::of(&self.settings).request(&self.request))
    }

    /// Names the action: all of the request but the ids that only refer to it. Stores keep these.
    /// A plain tool call is the same in every folder, so that any worker may use its approval.
    pub(super) fn digest(&self, tenant: &str, assessment: &Assessment) -> &str {
        self.digest.get_or_init(|| self.hash(tenant, !self.is_movable(assessment)))
    }

    /// The name under which an earlier release stored it, if that differs.
    pub(super) fn former_digest(&self, tenant: &str, assessment: &Assessment) -> Option<&str> {
        let former = || self.is_movable(assessment).then(|| self.hash(tenant, true));
        self.former_digest.get_or_init(former).as_deref()
    }

    /// Names the action with other `args`. What is looked up on the disk follows from them.
    pub(super) fn digest_with(&self, tenant: &str, args: &Value, has_folders: bool) -> String {
        let mut request = Request { args: Some(args.clone()), ..(*self.request).clone() };
        (request.real_paths, request.task_files) = Default::default();
        let mut changed = Action::new(Cow::Owned(request), self.settings.clone());
        changed.asking = self.asking;
        changed.hash(tenant, has_folders)
    }

    /// Whether its caller's own prompt takes the question. That cannot stand in for `approvers`.
    pub(super) fn is_delegated(&self, assessment: &Assessment) -> bool {
        self.asking.is_delegated && assessment.outcome.approvers.is_empty()
    }

    /// Whether it has folders, and they mean nothing to it.
    pub(super) fn is_movable(&self, assessment: &Assessment) -> bool {
        let Request { cwd, meta, .. } = &*self.request;
        assessment.is_plain_call
            && (!cwd.is_empty() || FOLDER_KEYS.iter().any(|key| meta.contains_key(*key)))
            && !names_place(&self.request)
    }

    fn hash(&self, tenant: &str, has_folders: bool) -> String {
        let mut action = Request {
            approval_id: Cow::default(),
            call_id: Cow::default(),
            est_cost: 0.0,
            ..(*self.request).clone()
        };
        if !has_folders {
            action.cwd = Cow::default();
        }
        // `retain` would cost a kilobyte of wasm.
        for (key, note) in std::mem::take(&mut action.meta) {
            if self.asking.bound_meta.is_none_or(|bound| bound.contains(&key.as_str()))
                && (has_folders || !FOLDER_KEYS.contains(&key.as_str()))
                || EXACT_KEYS.contains(&key.as_str())
            {
                action.meta.insert(key, note);
            }
        }
        // Large arguments are not written out once more.
        let content = action.args.take_if(|args| json_bytes(args) > MAX_REQUEST_BYTES);
        let content = content.map(|args| content_digest(&args)).unwrap_or_default();
        // A program that links this crate may have switched on serde_json's `preserve_order`.
        action.args.iter_mut().chain(&mut action.context).for_each(Value::sort_all_objects);
        let cost = Money::from_dollars(self.request.est_cost);
        let whole = serde_json::to_vec(&(tenant, &action, cost, &action.real_paths));
        let mut whole = whole.unwrap_or_default();
        // An approval of a task does not cover another body under its name.
        if !action.task_files.is_empty() {
            whole.extend(serde_json::to_vec(&action.task_files).unwrap_or_default());
        }
        sha256(&[&whole, content.as_bytes()])
    }
}
