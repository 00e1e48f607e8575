//! Where a request comes from, also through the proxies that the operator has named.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;
use tollbar_host::{Error, Result};

tokio::task_local! {
    /// That of the request which the current task answers.
    pub(crate) static CLIENT_ADDRESS: IpAddr;
}

pub(crate) struct TrustedProxies(Vec<IpNet>);

impl TrustedProxies {
    pub(crate) fn parse(given: &[String]) -> Result<Self> {
        let network = |text: &str| {
            text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).map_err(|_| {
                Error::Invalid(format!(
                    "a trusted proxy is an address or a range, such as 10.0.0.0/8, and not `{text}`"
                ))
            })
        };
        given.iter().map(|text| network(text.trim())).collect::<Result<_>>().map(Self)
    }

    /// Each proxy appends its own peer to `X-Forwarded-For`. What stands before the last untrusted
    /// address there is that client's own claim.
    pub(crate) fn client_of(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b',')).rev();
        let mut client = peer.to_canonical();
        while self.0.iter().any(|network| network.contains(&client))
            && let Some(before) = hops.next().and_then(address)
        {
            client = before.to_canonical();
        }
        client
    }
}

/// Some proxies add the port.
fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|it| it.ip())).ok()
}
