from typing import Protocol

from lending.domain.loan import Loan


class Loans(Protocol):
    def is_lent(self, isbn: str) -> bool: ...

    def add(self, loan: Loan) -> None: ...
