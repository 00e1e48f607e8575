use tollbar_core::{Money, Policy};

#[test]
fn floats_become_the_decimal_that_was_written() {
    for (dollars, nanos) in [
        (0.1 + 0.2, 300_000_000),
        (1.005, 1_005_000_000),
        (123_456_789.01, 123_456_789_010_000_000),
        (1e-12, 1),
        (-0.0, 0),
    ] {
        assert_eq!(Money::from_dollars(dollars), Some(Money(nanos)), "{dollars}");
    }
    for dollars in [f64::NAN, f64::INFINITY, -0.01, 1.1e9] {
        assert_eq!(Money::from_dollars(dollars), None, "{dollars}");
    }
}

#[test]
fn amounts_print_with_at_least_cents() {
    assert_eq!(Money(5_000_000_000).to_string(), "$5.00");
    assert_eq!(Money(1).to_string(), "$0.000000001");
}

#[test]
fn a_limit_that_is_no_amount_is_refused_with_its_cause() {
    for (amount, cause) in [
        ("1.2.3", "write dollars as in"),
        ("$", "write dollars as in"),
        ("5 EUR", "write dollars as in"),
        ("1,5", "ambiguous"),
        ("0.0000000001", "nine decimals"),
        ("1000000000.01", "above"),
    ] {
        let limits = format!("{{scope: cost, limits: {{max_per_action: '{amount}'}}}}");
        let error = Policy::parse(&format!("{{tollbar: 1, rules: [{limits}]}}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{amount}: {error}");
    }
}
