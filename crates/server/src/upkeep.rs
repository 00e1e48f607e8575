//! What goes on between requests.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tollbar_host::{Error, ShadowRunner};

use crate::app::App;
use crate::tls::Tls;

const LOOK_EVERY: Duration = Duration::from_millis(250);
const CATCH_UP_EVERY: Duration = Duration::from_secs(5);
const AFTER_FAILURE: Duration = Duration::from_secs(5);

pub(crate) async fn follow_file(app: Arc<App>) {
    loop {
        sleep(LOOK_EVERY).await;
        let app = app.clone();
        let look = move || {
            app.tls.iter().for_each(Tls::follow_files);
            app.tenants.follow_file();
        };
        let _ = tokio::task::spawn_blocking(look).await;
    }
}

/// During an upgrade, a server of an earlier release may go on writing to the store.
pub(crate) async fn catch_up(app: Arc<App>) {
    loop {
        sleep(CATCH_UP_EVERY).await;
        let host = app.host.clone();
        if let Err(error) = app.scans.run(move || host.catch_up()).await {
            tracing::error!("{error}");
        }
    }
}

/// Loads changed tenants, and runs the calls that have been approved.
pub(crate) async fn follow_store(app: Arc<App>) {
    let (mut calls, mut begun) = (JoinSet::new(), HashSet::new());
    loop {
        let _ = timeout(2 * LOOK_EVERY, app.answered.notified()).await;
        while let Some(ended) = calls.try_join_next() {
            ended.iter().for_each(|call| _ = begun.remove(call));
        }
        let shared = app.clone();
        let look = move || {
            shared.tenants.follow_store()?;
            shared.tenants.record_file()?;
            shared.host.due_invocations()
        };
        match app.store.run(look).await {
            Ok(due) => {
                for call in due.into_iter().filter(|call| begun.insert(call.clone())) {
                    calls.spawn(dispatch(app.clone(), call));
                }
            }
            Err(error) => {
                tracing::error!("{error}");
                sleep(AFTER_FAILURE).await;
            }
        }
    }
}

/// Runs the shadow policies, on one thread and outside the lanes, so that no request waits for it.
pub(crate) async fn run_shadows(app: Arc<App>) {
    let start = || ShadowRunner::new(app.host.clone(), app.config.folders.clone());
    let mut runner = start();
    loop {
        let step = tokio::task::spawn_blocking(move || (runner.step(), runner)).await;
        let has_more;
        (has_more, runner) =
            step.unwrap_or_else(|error| (Err(Error::Engine(error.to_string())), start()));
        match has_more {
            Ok(true) => {}
            Ok(false) => sleep(2 * LOOK_EVERY).await,
            Err(error) => {
                tracing::error!("shadow policies cannot be run: {error}");
                sleep(AFTER_FAILURE).await;
            }
        }
    }
}

/// A tenant that is no longer served has the policy that denies all.
async fn dispatch(app: Arc<App>, call: (String, String)) -> (String, String) {
    let (shared, (tenant, id)) = (app.clone(), call.clone());
    let run = move || {
        let policy =
            shared.tenants.get(&tenant).map(|served| served.policy.clone()).unwrap_or_default();
        shared.host.tenant(&tenant)?.dispatch(policy, &id)
    };
    if let Err(error) = app.calls.run(run).await {
        tracing::error!("the call {} cannot go on: {error}", call.1);
        sleep(AFTER_FAILURE).await;
    }
    app.pulse.look_now.notify_one();
    call
}
