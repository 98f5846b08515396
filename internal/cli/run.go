package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/batch"
	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/scenarios"
	"github.com/rewire/rewire/sim"
)

var runCommand = command{
	name: "run", args: "SCENARIO...", summary: "run scenarios, from files or built in, and write their results and figures",
	minArgs: 1, maxArgs: -1,
	examples: []string{"run compare", "run gossip --set trials=50 --set 'sweep.n=[100, 1e3, 1e4]' --out out/mine"},
	define: func(app *App, flags *pflag.FlagSet) action {
		r := &runner{App: app}
		flags.StringVar(&r.out, "out", "", "the results `DIR`; with several scenarios, the folder of their folders (default out/NAME)")
		flags.StringArrayVar(&r.settings, "set", nil, setUsage)
		r.jobs = count(flags, "jobs", runtime.GOMAXPROCS(0), "runs at a time")
		flags.BoolVar(&r.overwrite, "overwrite", false, "discard the results that the folder holds")
		flags.BoolVar(&r.dryRun, "dry-run", false, "validate and show the runs, and write nothing")
		flags.BoolVar(&r.quiet, "quiet", false, "show only warnings and failures")
		return r.run
	},
}

const setUsage = "set a key of the scenario, as `KEY=VALUE`; may be repeated"

type runner struct {
	*App
	out                      string
	settings                 []string
	jobs                     *int
	overwrite, dryRun, quiet bool
}

// job is a plan and the folder that it goes to.
type job struct {
	*scenario.Plan
	dir string
}

// load reads a scenario from a file or, if there is no such file, from those built in.
func (app *App) load(name string, settings []string) (*scenario.Plan, error) {
	source, err := scenario.Read(name)
	if info, _ := os.Stat(name); info == nil || info.IsDir() {
		if text := scenarios.Text(name); text != nil {
			source, err = scenario.Source{Path: name + ".yaml", Text: text, Builtin: scenarios.Files}, nil
		} else if info == nil && !strings.ContainsAny(name, `./\`) {
			err = fmt.Errorf("%s is neither a file nor a built-in scenario; %s", name, scenario.Suggest(name, scenarios.Names()))
		}
	}
	if err != nil {
		return nil, badInput{err}
	}
	plan, err := scenario.Load(source, settings, app.Catalog)
	if err != nil {
		return nil, badInput{err}
	}
	plan.Version, plan.Build = version(), build()
	return plan, nil
}

// plan validates every scenario and its folder, before anything is written.
func (r *runner) plan(names []string) (jobs []job, err error) {
	var problems []error
	named := map[string]string{}
	for _, name := range names {
		plan, err := r.load(name, r.settings)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		dir := r.out
		if dir == "" {
			dir = filepath.Join("out", plan.Name)
		} else if len(names) > 1 {
			dir = filepath.Join(dir, plan.Name)
		}
		if other, taken := named[dir]; taken {
			problems = append(problems, usagef("%s and %s are both named %q, so they would share a folder", other, name, plan.Name))
		}
		named[dir], jobs = name, append(jobs, job{plan, dir})
		problems = append(problems, store.Check(dir, &plan.Manifest, r.overwrite))
	}
	return jobs, errors.Join(problems...)
}

func (r *runner) run(ctx context.Context, names []string) error {
	jobs, err := r.plan(names)
	if err != nil {
		return err
	}
	var failed error
	for _, j := range jobs {
		for _, warning := range j.Warnings {
			fmt.Fprintf(r.Stderr, "rewire: warning: %s\n", warning)
		}
		if r.dryRun {
			r.show(j)
		} else if err := r.execute(ctx, j); errors.Is(err, errReported) {
			failed = err
		} else if err != nil {
			return err
		}
	}
	return failed
}

func (r *runner) show(j job) {
	fmt.Fprintf(r.Stdout, "%s: %d runs at %d points, into %s\n", j.Name, j.Runs(), len(j.Points), j.dir)
	for _, point := range j.Points {
		fmt.Fprintf(r.Stdout, "  %s  %d trials  %s\n", point.ID, point.Trials, j.Title(point, j.Keys))
	}
}

func (r *runner) execute(ctx context.Context, j job) (err error) {
	folder, err := store.Create(j.dir, &j.Manifest, j.Resolved, r.overwrite)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	tasks := batch.Pending(folder)
	if kept := j.Runs() - len(tasks); kept > 0 && !r.quiet {
		fmt.Fprintf(r.Stderr, "%s: %d of %d runs are already in %s\n", j.Name, kept, j.Runs(), j.dir)
	}
	bar := newProgress(r.Stderr, r.quiet, j.Plan, tasks)
	err = batch.Run(ctx, j.Plan, folder, tasks, batch.Options{Jobs: *r.jobs, Advance: bar.advance})
	if bar.finish(); err != nil {
		return err
	}
	return r.conclude(folder, r.quiet)
}

// conclude derives a folder's files, and says what came of its runs.
func (app *App) conclude(folder *store.Folder, quiet bool) error {
	results, figures, err := report.Write(folder)
	if err != nil {
		return err
	}
	if !quiet {
		fmt.Fprintf(app.Stdout, "%s\n\n", folder.Name)
		results.Print(app.Stdout)
		fmt.Fprintf(app.Stdout, "\nResults in %s: runs.csv, summary.csv, %s\n", folder.Dir, strings.Join(figures, ", "))
	}
	for _, failure := range results.Failures[:min(len(results.Failures), 10)] {
		fmt.Fprintf(app.Stdout, "%s in run %s (%s): %s\n", failure.Status, failure.Run, folder.Title(failure.Point.Point, folder.Keys), failure.Detail)
		fmt.Fprintf(app.Stdout, "  %s\n", report.ReplayCommand(folder.Dir, failure.Run))
	}
	broken := results.Count(sim.Violation) + results.Count(sim.Error)
	if shown := min(len(results.Failures), 10); broken > shown {
		fmt.Fprintf(app.Stdout, "... and %d more; runs.csv has each one's ID and detail\n", broken-shown)
	}
	if broken > 0 {
		return errReported
	}
	return nil
}
