package cmd

import "time"

func add(app App, task, duration string) error {
	spent, err := time.ParseDuration(duration)
	if err != nil {
		return err
	}
	return app.Record.Run(task, spent)
}
