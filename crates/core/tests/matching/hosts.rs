use serde_json::{Value, json};
use tollbar_core::{Policy, PolicyError};

use crate::support::{allows, assert_hits, load};

fn allowing(domain: &str) -> Result<Policy, PolicyError> {
    load("/", json!([{ "scope": "network", "allow": [{ "domain": domain }] }]))
}

fn request(field: &str, text: &str) -> Value {
    json!({ "scope": "network", field: text })
}

#[track_caller]
fn permits(domain: &str, field: &str, hits: &[&str], misses: &[&str]) {
    let policy = allowing(domain).unwrap();
    assert_hits(domain, hits, misses, |text| allows(&policy, request(field, text)));
}

#[test]
fn a_url_without_a_port_has_that_of_its_scheme() {
    let hits = ["ssh://a.example", "sftp://a.example/b", "scp://a.example", "git+ssh://a.example"];
    permits("a.example:22", "url", &hits, &["git://a.example", "odd://a.example"]);
    permits("a.example:9418", "url", &["git://a.example/b"], &["ssh://a.example"]);
    permits("a.example:80", "url", &["http://a.example/b"], &["https://a.example/b"]);
}

#[test]
fn a_url_without_a_scheme_starts_with_its_host() {
    let hits = ["a.example/b", "//a.example", "a.example:8080/b", "me:secret@a.example"];
    permits("a.example", "url", &hits, &["mailto:me@a.example", "a.example:b", "a.example:/80"]);
    permits("[fe80::1]", "url", &["fe80::1", "fe80::1/a", "[fe80::1]:80"], &["fe80::2"]);
}

#[test]
fn a_url_that_names_no_host_meets_no_domain_rule() {
    let rules = json!([
        { "scope": "network", "deny": [{ "domain": "*" }], "allow": [{ "action": "open" }] },
    ]);
    let policy = load("/", rules).unwrap();
    let hostless = ["about:blank", "tel:cafe", "urn:isbn:x", "file:///a", "mailto:me@a.example"];
    assert_hits("*", &hostless, &["a.example:80"], |url| {
        allows(&policy, json!({ "scope": "network", "action": "open", "url": url }))
    });
}

#[test]
fn a_domain_beside_a_url_is_judged_too() {
    let policy = allowing("a.example:443").unwrap();
    let (hits, misses) = (["a.example", "A.example:443"], ["b.example", "a.example:80"]);
    assert_hits("a.example:443", &hits, &misses, |domain| {
        allows(&policy, json!({ "scope": "network", "url": "https://a.example", "domain": domain }))
    });
}

#[test]
fn a_host_is_never_read_from_part_of_its_text() {
    let long = "a".repeat(5000);
    let cut_at_the_name = format!("https://{}@a.example", "u".repeat(4096 - 18));
    let hits = [&cut_at_the_name, &format!("HTTPS://a.example/{long}")];
    let misses = [&format!("{cut_at_the_name}.net"), &format!("https://{long}.a.example")];
    permits("*a.example", "url", &hits.map(String::as_str), &misses.map(String::as_str));
}

#[test]
fn a_name_is_read_up_to_4096_bytes() {
    let name = |letter: &str, bytes| letter.repeat(bytes);
    let (hits, misses) = ([name("a", 4096), name("A", 4096)], [name("a", 4097), name("A", 5000)]);
    let [hits, misses] = [&hits, &misses].map(|names| names.each_ref().map(String::as_str));
    permits("*", "domain", &hits, &misses);
}

#[test]
fn a_wildcard_may_stand_beside_an_accented_label_but_not_in_it() {
    let hits = ["a.bücher.example", "a.xn--bcher-kva.example"];
    permits("*.BÜCHER.example", "domain", &hits, &["a.bucher.example"]);
    for domain in ["bü*.example", "a.example/b", "a .example", "* .example"] {
        assert!(allowing(domain).is_err(), "{domain}");
    }
}

#[test]
fn a_name_that_breaks_the_rules_of_its_script_is_no_host() {
    let hits =
        ["אב1.example", "مثال.example", "ب\u{200c}ا.example", "क्\u{200d}ष.example", "ẞ.example"];
    let misses = [
        "אa.example",
        "1א.example",
        "א1\u{661}.example",
        "ا\u{200c}ب.example",
        "a\u{200d}b.example",
        "\u{301}a.example",
        "\u{e000}.example",
        // Punycode for a soft hyphen, and for an `e` with its accent after it.
        "xn--a-vca.example",
        "xn--e-xbb.example",
    ];
    permits("*", "domain", &hits, &misses);
}
