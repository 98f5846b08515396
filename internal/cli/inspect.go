package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/adversary/trace"
	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/table"
	"github.com/rewire/rewire/sim"
)

var inspectCommand = command{
	name: "inspect", args: "FILE", summary: "say how a trace or a topology is read, and what it holds", minArgs: 1, maxArgs: 1,
	examples: []string{"inspect contacts.csv", "inspect contacts.csv --bin 5m --columns time,u,v --json"},
	define: func(app *App, flags *pflag.FlagSet) action {
		bin := seconds(flags, "bin", "the time that makes one round (default: the step of the file's times)")
		columns := flags.StringSlice("columns", nil, "a `LIST` of what the fields hold (time, round, start, end, u, v, state, _), or of names in the header")
		unit := flags.String("time-unit", "s", "the `UNIT` of times that are numbers: s, ms, us or ns")
		asJSON := flags.Bool("json", false, "write JSON")
		return func(_ context.Context, args []string) error {
			options := trace.Options{Bin: *bin}
			for _, name := range *columns {
				options.Columns = append(options.Columns, strings.Trim(name, " []"))
			}
			var err error
			if options.Unit, err = time.ParseDuration("1" + *unit); err != nil {
				return usagef("--time-unit takes s, ms, us or ns, not %q", *unit)
			}
			file, err := os.Open(args[0])
			if err != nil {
				return badInput{err}
			}
			defer file.Close()
			recording, err := trace.Read(file, options)
			if err != nil {
				return usagef("%s", table.Describe(args[0], err))
			}
			for _, doubt := range recording.Doubts {
				fmt.Fprintf(app.Stderr, "rewire: warning: %s\n", doubt)
			}
			if *asJSON {
				return app.printJSON(trace.Inspect(recording))
			}
			return app.printFacts(trace.Inspect(recording), recording.Bin)
		}
	},
}

func (app *App) printFacts(f trace.Facts, bin time.Duration) error {
	w := tabwriter.NewWriter(app.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "read as\t%s\n", report.Printable(f.Reading))
	if bin > 0 {
		fmt.Fprintf(w, "bin\t%v\n", sim.Time(bin))
	}
	fmt.Fprintf(w, "nodes\t%d\nrows\t%d\npairs\t%d\nrounds\t%d\nempty_rounds\t%d\nconnected_rounds\t%d\ncomponents\t%d\nmax_interval\t%d\n",
		f.Nodes, f.Rows, f.Pairs, f.Rounds, f.EmptyRounds, f.ConnectedRounds, f.Components, f.MaxInterval)
	note := func(what string, rows int, why string) {
		if rows > 0 {
			fmt.Fprintf(w, "%s\t%d rows: %s\n", what, rows, why)
		}
	}
	note("merged", f.Merged, "the pair is already joined in those rounds")
	note("dropped", f.SelfLoops, "a node's contact with itself")
	note("dropped", f.UnmatchedDowns, "a down with no up before it")
	note("dropped", f.OtherEvents, "events other than CONN")
	return w.Flush()
}
