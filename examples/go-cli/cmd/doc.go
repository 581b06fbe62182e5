// Package cmd turns arguments into calls of the use cases.
package cmd

import (
	"errors"
	"io"

	"example.com/tally/internal/application/record"
	"example.com/tally/internal/application/summarize"
)

// App is what the commands need.
type App struct {
	Record    record.UseCase
	Summarize summarize.UseCase
}

// Run executes the command that args name.
func Run(app App, args []string, out io.Writer) error {
	switch {
	case len(args) == 3 && args[0] == "add":
		return add(app, args[1], args[2])
	case len(args) == 1 && args[0] == "report":
		return report(app, out)
	}
	return errors.New("usage: tally add TASK DURATION | tally report")
}
