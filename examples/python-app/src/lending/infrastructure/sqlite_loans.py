import sqlite3

from lending.domain.loan import Loan


class SqliteLoans:
    def __init__(self, path: str) -> None:
        self._connection = sqlite3.connect(path)
        self._connection.execute("create table if not exists loans (isbn primary key, member, start)")

    def is_lent(self, isbn: str) -> bool:
        return self._connection.execute("select 1 from loans where isbn = ?", (isbn,)).fetchone() is not None

    def add(self, loan: Loan) -> None:
        with self._connection:
            self._connection.execute("insert into loans values (?, ?, ?)", (loan.isbn, loan.member, str(loan.start)))
