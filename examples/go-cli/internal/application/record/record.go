// Package record adds an entry to the timesheet.
package record

import (
	"time"

	"example.com/tally/internal/domain/timesheet"
)

// Store keeps entries.
type Store interface {
	Append(timesheet.Entry) error
}

// UseCase records time.
type UseCase struct{ Store Store }

// Run stores the entry if it is valid.
func (u UseCase) Run(task string, spent time.Duration) error {
	entry, err := timesheet.NewEntry(task, spent)
	if err != nil {
		return err
	}
	return u.Store.Append(entry)
}
