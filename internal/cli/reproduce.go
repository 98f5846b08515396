package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/reproduce"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/scenarios"
)

var reproduceCommand = command{
	name: "reproduce", summary: "check the published bounds and tables, and write a page of claims with figures",
	examples: []string{"reproduce --quick"},
	define: func(app *App, flags *pflag.FlagSet) action {
		r := &runner{App: app, quiet: true, overwrite: true}
		quick := flags.Bool("quick", false, "use smaller sizes and fewer trials")
		flags.StringVar(&r.out, "out", filepath.Join("out", "reproduce"), "the `DIR` for claims.csv, README.md, figures and runs")
		r.jobs = count(flags, "jobs", 0, jobsUsage)
		return func(ctx context.Context, _ []string) error { return r.reproduce(ctx, *quick) }
	},
}

func (r *runner) reproduce(ctx context.Context, quick bool) error {
	entries, _ := os.ReadDir(r.out) // writing will tell of any trouble
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == reproduce.ClaimsFile }) {
		return usagef("%s holds something else; choose another folder with --out", r.out)
	}
	page := reproduce.Page{Dir: r.out, Quick: quick, Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if err := page.WriteClaims(); err != nil { // marks the folder as ours
		return err
	}
	for _, name := range scenarios.Claims() {
		results, err := r.runClaims(ctx, name, quick)
		if err != nil {
			return err
		}
		if err := page.Add(results, scenarios.Summary(name)); err != nil {
			return err
		}
		fmt.Fprintf(r.Stderr, "%s: %d runs\n", name, results.Runs())
		results.PrintVerdicts(r.Stdout, page.RunsDir(name), true)
	}
	page.AddDetectorTables()
	if err := errors.Join(page.WriteClaims(), page.WriteMarkdown()); err != nil {
		return err
	}
	fmt.Fprintf(r.Stdout, "%s\nSee %s\n", page.Tally(), filepath.Join(r.out, "README.md"))
	if page.Failed {
		return errReported
	}
	return nil
}

func (r *runner) runClaims(ctx context.Context, name string, quick bool) (*report.Results, error) {
	plan, err := r.loadSource(builtin(name), nil)
	if err == nil && quick && plan.Quick != nil {
		plan, err = r.loadSource(builtin(name), plan.Quick)
	}
	if err != nil {
		return nil, err
	}
	j := job{plan, reproduce.Page{Dir: r.out}.RunsDir(name)}
	// Runs that an earlier, interrupted call of this same program left are kept.
	r.overwrite = store.Check(j.dir, &plan.Manifest, false) != nil
	folder, err := r.execute(ctx, j)
	if err != nil {
		return nil, err
	}
	results, err := report.Write(folder)
	return results, errors.Join(err, folder.Close())
}
