"""What the adapters' tests share: a tool that pays, and the four ways that a call can go."""

import threading

import pytest
from hosts import POLICY, eventually
from tollbar import Guard

ALLOW_ALL = "{ tollbar: 1, rules: [{ scope: tool, allow: [{ pattern: '*' }] }] }"

four_ways = pytest.mark.parametrize(
    ("amount", "verb"),
    [(5, None), (9999, None), (600, "approve"), (600, "deny")],
    ids=["allow", "deny", "approve", "reject"],
)


class Shop:
    def __init__(self, policy=POLICY, **options):
        self.paid, self.records = [], []
        self.guard = Guard.load(policy, audit=self._store, **options)

        def pay(amount: int, currency: str = "EUR") -> str:
            """Pays an amount."""
            self.paid.append(amount)
            return f"paid {amount}"

        self.pay = pay

    def _store(self, record, line):
        self.records.append(record)

    @property
    def trail(self):
        return [record.get("decision", record["kind"]) for record in self.records]

    def answer_soon(self, verb):
        def answer():
            getattr(self.guard, verb)(eventually(self.guard.pending)[0].id)

        if verb:
            threading.Thread(target=answer).start()

    def expect(self, amount, verb, told):
        """`told` is what the model was given as the call's result."""
        runs, text, trail = {
            (5, None): (True, "paid 5", ["ALLOW"]),
            (9999, None): (False, "too much", ["DENY"]),
            (600, "approve"): (True, "paid 600", ["REQUIRE_APPROVAL", "resolution", "ALLOW"]),
            (600, "deny"): (False, "Denied by", ["REQUIRE_APPROVAL", "resolution", "DENY"]),
        }[amount, verb]
        assert self.paid == [amount] * runs
        assert text in str(told)
        assert self.trail == trail
