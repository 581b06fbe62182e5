// Package wire connects the use cases to their adapters.
package wire

import (
	"cmp"

	"example.com/tally/internal/adapters/jsonfile"
	"example.com/tally/internal/application/record"
	"example.com/tally/internal/application/summarize"
)

// UseCases are ready to run.
type UseCases struct {
	Record    record.UseCase
	Summarize summarize.UseCase
}

// App keeps its entries in the file at path, or in tally.jsonl.
func App(path string) UseCases {
	store := jsonfile.Store(cmp.Or(path, "tally.jsonl"))
	return UseCases{record.UseCase{Store: store}, summarize.UseCase{Store: store}}
}
