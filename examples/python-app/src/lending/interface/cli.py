import argparse
from datetime import date

from lending.application.lend import lend
from lending.domain.loan import AlreadyLent
from lending.infrastructure.sqlite_loans import SqliteLoans


def main() -> None:
    parser = argparse.ArgumentParser(description="Lend a book.")
    parser.add_argument("isbn")
    parser.add_argument("member")
    arguments = parser.parse_args()
    try:
        loan = lend(SqliteLoans("loans.db"), arguments.isbn, arguments.member, date.today())
    except AlreadyLent:
        parser.exit(1, "That book is out.\n")
    print(f"Due on {loan.due}")
