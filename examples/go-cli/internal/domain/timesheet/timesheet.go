// Package timesheet holds entries of time spent, and their totals.
package timesheet

import (
	"errors"
	"slices"
	"time"
)

// Entry is time spent on a task.
type Entry struct {
	Task  string
	Spent time.Duration
}

// NewEntry refuses what no day can hold.
func NewEntry(task string, spent time.Duration) (Entry, error) {
	if spent <= 0 || spent > 24*time.Hour {
		return Entry{}, errors.New("an entry is longer than nothing and at most a day")
	}
	return Entry{task, spent}, nil
}

// Totals sums the entries of each task, in order of first appearance.
func Totals(entries []Entry) []Entry {
	var totals []Entry
	for _, entry := range entries {
		if i := slices.IndexFunc(totals, func(total Entry) bool { return total.Task == entry.Task }); i >= 0 {
			totals[i].Spent += entry.Spent
		} else {
			totals = append(totals, entry)
		}
	}
	return totals
}
