//! `tollbar audit prune`

use clap::Args;
use indicatif::HumanBytes;
use serde_json::json;
use tollbar_core::Millis;

use crate::error::Result;
use crate::store::{AuthorFlag, StoreFlags};
use crate::text::counted;
use crate::{output, progress, time};

#[derive(Args)]
pub struct Options {
    /// Remove those before this time: 2026-03-01, or an age such as 90d
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    before: Millis,
    /// Then write the trail anew, which gives all free space back; checks wait meanwhile
    #[arg(long)]
    compact: bool,
    /// Print the count as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    by: AuthorFlag,
    #[command(flatten)]
    store: StoreFlags,
}

pub fn run(Options { before, compact, json, by, store }: &Options) -> Result<()> {
    let (host, tenant) = (store.host()?, store.tenant()?.by(by.author()));
    let (size_before, bar) =
        (host.size()?, progress::bar("Verifying, then pruning", tenant.head()?.seq));
    let pruned = tenant.prune(*before, |seq| bar.set_position(seq))?;
    if *compact {
        bar.set_message("Compacting");
        host.compact()?;
    }
    drop(bar);
    let size = host.size()?;
    if *json {
        let counts = json!({ "pruned": pruned, "bytes_before": size_before, "bytes": size });
        return Ok(output::print_json(&counts)?);
    }
    output::print(&format!(
        "Pruned {} of {}.\n",
        counted(pruned as usize, "record"),
        tenant.name()
    ))?;
    if pruned > 0 || *compact {
        let advice =
            if *compact { "" } else { " --compact gives back any space that is left free." };
        let [was, now] = [size_before, size].map(HumanBytes);
        output::note(&format!("The store took {was}, and now takes {now}.{advice}\n"));
    }
    Ok(())
}
