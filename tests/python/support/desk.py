"""A shop where only clerks may pay, 700 a day, and a reviewer lowers each large amount to 100."""

import pytest
from shop import Shop
from tollbar import Answer

POLICY = """tollbar: 1
rules:
  - scope: tool
    deny: [{ pattern: "*pay", when: { amount: { gt: 9000 } } }]
    require_approval:
      - { pattern: "*pay", context: { role: { equals: clerk } }, when: { amount: { gt: 500 } } }
    allow: [{ pattern: "*pay", context: { role: { equals: clerk } } }]
    quotas: [{ pattern: "*pay", sum: amount, per: [context.role], max: 700, window: 1d }]
"""
CLERK = {"role": "clerk"}

both_roles = pytest.mark.parametrize("role", ["clerk", "guest"])


def role_of(role):
    return {"role": role}


class Desk(Shop):
    def __init__(self, change=None, pauses=False):
        answer = Answer(True, "ana", args=change or {"amount": 100})
        super().__init__(POLICY, on_approval=None if pauses else lambda _: answer)

        def pay(amount: int, currency: str = "EUR") -> str:
            """Tries to pay an amount, and fails."""
            self.paid.append(amount)
            if call := self.guard.current_call:
                self.guard.settle(call.id, 0, failed=True)
            return f"tried {amount}"

        self.pay = pay

    def lower(self):
        [asked] = self.guard.pending()
        assert self.guard.approve(asked.id, args={"amount": 100})

    def expect_for(self, role, is_given_back=True):
        """After a call to pay 600."""
        assert self.paid == [100] * (role == "clerk")
        assert self.guard.current_call is None
        if self.paid:
            assert self.records[0]["request"]["context"] == CLERK
            self.expect_whole_quota(is_given_back)

    def expect_whole_quota(self, is_whole=True):
        rest = [self.guard.check_tool("pay", {"amount": 350}, context=CLERK) for _ in range(2)]
        assert [it.allowed for it in rest] == [True, is_whole]
