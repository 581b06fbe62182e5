package cmd

import (
	"fmt"
	"io"
)

func report(app App, out io.Writer) error {
	totals, err := app.Summarize.Run()
	for _, total := range totals {
		fmt.Fprintf(out, "%-20s %s\n", total.Task, total.Spent)
	}
	return err
}
