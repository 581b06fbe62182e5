// Package jsonfile keeps the timesheet in a file, one JSON object a line.
package jsonfile

import (
	"encoding/json"
	"errors"
	"os"

	"example.com/tally/internal/domain/timesheet"
)

// Store is the path of that file.
type Store string

// Append adds a line.
func (s Store) Append(entry timesheet.Entry) error {
	file, err := os.OpenFile(string(s), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(entry), file.Close())
}

// All reads every line.
func (s Store) All() ([]timesheet.Entry, error) {
	file, err := os.Open(string(s))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var entries []timesheet.Entry
	for decoder := json.NewDecoder(file); decoder.More(); {
		var entry timesheet.Entry
		if err := decoder.Decode(&entry); err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
