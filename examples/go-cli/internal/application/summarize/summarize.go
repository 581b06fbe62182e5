// Package summarize gives the total for each task.
package summarize

import "example.com/tally/internal/domain/timesheet"

// Store gives entries back.
type Store interface {
	All() ([]timesheet.Entry, error)
}

// UseCase sums up time.
type UseCase struct{ Store Store }

// Run reads all entries and sums them.
func (u UseCase) Run() ([]timesheet.Entry, error) {
	entries, err := u.Store.All()
	return timesheet.Totals(entries), err
}
