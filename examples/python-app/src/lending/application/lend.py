from datetime import date

from lending.application.ports import Loans
from lending.domain.loan import AlreadyLent, Loan


def lend(loans: Loans, isbn: str, member: str, today: date) -> Loan:
    if loans.is_lent(isbn):
        raise AlreadyLent(isbn)
    loan = Loan(isbn, member, today)
    loans.add(loan)
    return loan
