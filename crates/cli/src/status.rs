//! Exit codes.

use tollbar_core::Decision;

pub const HELP: &str = "\
Exit codes:
  0  allowed, passed or valid
  1  denied, failed or invalid
  2  wrong usage
  3  a file or store could not be loaded or written
  4  needs approval";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Failure = 1,
    /// How a hook stops a call. Clap exits with it too, so a hook's wrong usage stops it.
    Blocked = 2,
    Unusable = 3,
    NeedsApproval = 4,
}

impl From<Decision> for Status {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Allow => Self::Success,
            Decision::RequireApproval => Self::NeedsApproval,
            Decision::Deny => Self::Failure,
        }
    }
}
