from dataclasses import dataclass
from datetime import date, timedelta

LOAN_PERIOD: timedelta = timedelta(weeks=3)


class AlreadyLent(Exception):
    """Someone else has the book."""


@dataclass(frozen=True)
class Loan:
    isbn: str
    member: str
    start: date

    @property
    def due(self) -> date:
        return self.start + LOAN_PERIOD
