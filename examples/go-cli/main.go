// Tally records the time spent on tasks.
package main

import (
	"fmt"
	"os"

	"example.com/tally/cmd"
	"example.com/tally/internal/wire"
)

func main() {
	app := cmd.App(wire.App(os.Getenv("TALLY_FILE")))
	if err := cmd.Run(app, os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tally:", err)
		os.Exit(1)
	}
}
