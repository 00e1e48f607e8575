//! A call that needs a person.

use std::time::Duration;

use serde_json::{Value, json};
use tollbar_core::{Decision, Outcome};

use super::calls::Call;
use super::connection::{Peer, Stop};
use super::dispatch::Step;
use super::elicitation;
use super::message::{self, SERVER_GONE};
use super::outbox::{Outbox, Outgoing};

const PROGRESS_EVERY: Duration = Duration::from_secs(2);
/// Progress must grow, and the server's own goes on from ours, so ours stays near zero.
const PROGRESS_STEPS: f64 = 1e6;

pub struct Waiting {
    pub id: Value,
    pub call: Call,
    pub asked: Outcome,
    /// The client's user is asked, and not the reviewers of a store or host.
    pub elicits: bool,
    pub stop: Stop,
}

impl Waiting {
    /// What happens to the call in the end.
    pub async fn finish(self, peer: &Peer, outbox: &Outbox) -> Step {
        let Self { id, call, asked, elicits, stop } = self;
        let mut question = None;
        let ended = tokio::select! {
            biased;
            cause = stop => Err(cause.ok()),
            () = outbox.closed() => Err(None),
            () = report_progress(&call, &asked, outbox) => Err(None),
            outcome = decide(peer, &call, asked.clone(), elicits, outbox, &mut question) => Ok(outcome),
        };
        if let Some(question) = question {
            let params = json!({ "requestId": question });
            outbox.tell(message::notification("notifications/cancelled", &params)).await;
        }
        match ended {
            Ok(outcome) => peer.conclude(call, &outcome),
            Err(Some(cause)) => Step::Answer(message::error(Some(&id), SERVER_GONE, &cause)),
            Err(None) => Step::Nothing,
        }
    }
}

/// `question` is the id of our request to the client, for as long as that is open.
async fn decide(
    peer: &Peer,
    call: &Call,
    mut outcome: Outcome,
    elicits: bool,
    outbox: &Outbox,
    question: &mut Option<Value>,
) -> Outcome {
    while outcome.decision == Decision::RequireApproval {
        if !elicits || !outcome.approvers.is_empty() {
            return peer.caller.wait(call.begin(None), call.request.clone(), outcome).await;
        }
        let (id, result) = peer.connection().open_question();
        let params = elicitation::params(&call.request, &outcome);
        let request =
            json!({ "jsonrpc": "2.0", "id": id, "method": "elicitation/create", "params": params });
        *question = Some(id);
        outbox.tell(request.to_string().into()).await;
        let answer = elicitation::answer(result.await.ok().flatten().as_ref());
        *question = None;
        outcome = peer.caller.track(call.begin(Some(answer)), call.request.clone()).await;
    }
    outcome
}

async fn report_progress(call: &Call, asked: &Outcome, outbox: &Outbox) {
    let text = format!("Waiting for approval {}", asked.approval_id.as_deref().unwrap_or_default());
    for step in 1..u32::MAX {
        let notice = |token| {
            let progress = f64::from(step) / PROGRESS_STEPS;
            let params = json!({ "progressToken": token, "progress": progress, "message": text });
            Outgoing::Message(message::notification("notifications/progress", &params))
        };
        outbox.send(call.progress_token.as_ref().map_or(Outgoing::KeepAlive, notice)).await;
        tokio::time::sleep(PROGRESS_EVERY).await;
    }
}
