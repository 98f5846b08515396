// Package cli is the rewire command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/internal/suggest"
)

// App is the command, with its plug-ins and its streams.
type App struct {
	Catalog        scenario.Catalog
	Stdout, Stderr io.Writer
}

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// badInput marks an error in what the user gave, as opposed to one met while working.
type badInput struct{ error }

func usagef(format string, args ...any) error { return badInput{fmt.Errorf(format, args...)} }

// errReported is a failure that the output has already explained.
var errReported = errors.New("failed")

type action func(ctx context.Context, args []string) error

type command struct {
	name, args, summary string
	examples            []string
	minArgs, maxArgs    int // maxArgs -1 for any number
	// define declares the command's flags, and returns what to do once they are parsed.
	define func(app *App, flags *pflag.FlagSet) action
}

func commands() []command {
	return []command{
		runCommand, listCommand, reportCommand, plotCommand, replayCommand, searchCommand, inspectCommand, detectCommand,
		mergeCommand, reproduceCommand, schemaCommand, versionCommand, helpCommand(),
	}
}

// Run runs a command line, and returns its exit status.
func (app *App) Run(ctx context.Context, args []string) int {
	err := app.dispatch(ctx, args)
	_, isBadInput := errors.AsType[badInput](err)
	_, isRefusal := errors.AsType[store.Refusal](err)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		fmt.Fprintln(app.Stderr, "rewire: interrupted; finished runs are kept, and the same command carries on from them")
		return exitInterrupted
	case errors.Is(err, errReported):
		return exitFailed
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(app.Stderr, "rewire:", strings.TrimSuffix(line, "\n"))
	}
	if isBadInput || isRefusal {
		return exitBadInput
	}
	return exitFailed
}

func (app *App) dispatch(ctx context.Context, args []string) error {
	if len(args) == 0 {
		printOverview(app.Stderr)
		return usagef("no command given")
	}
	name := args[0]
	switch name {
	case "-h", "--help":
		name = "help"
	case "--version":
		name = "version"
	}
	c, err := findCommand(name)
	if err != nil {
		return err
	}
	flags, act := c.flags(app)
	switch err := flags.Parse(args[1:]); {
	case errors.Is(err, pflag.ErrHelp):
		c.printHelp(app)
		return nil
	case err != nil:
		return usagef("%v; see \"rewire help %s\"", err, c.name)
	case flags.NArg() < c.minArgs || c.maxArgs >= 0 && flags.NArg() > c.maxArgs:
		return usagef("usage: rewire %s %s", c.name, c.args)
	}
	return act(ctx, flags.Args())
}

func findCommand(name string) (command, error) {
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return commands()[i], nil
	}
	return command{}, usagef("there is no command %q; %s", name, suggest.Nearest(name, names))
}

func (c command) flags(app *App) (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags, c.define(app, flags)
}
