package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/batch"
	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/scenarios"
)

var runCommand = command{
	name: "run", args: "SCENARIO...", summary: "run scenarios, from files or built in, and write their results and figures",
	minArgs: 1, maxArgs: -1,
	examples: []string{"run compare", "run gossip --set trials=50 --set 'sweep.n=[100, 1e3, 1e4]' --out out/mine", "run flood", "run flood --shard 0/2", "run flood --shard 1/2"},
	define: func(app *App, flags *pflag.FlagSet) action {
		r := &runner{App: app}
		flags.StringVar(&r.out, "out", "", "the results `DIR`; with several scenarios, the folder of their folders (default out/NAME)")
		flags.StringArrayVar(&r.settings, "set", nil, setUsage)
		r.jobs = count(flags, "jobs", 0, jobsUsage)
		flags.Var((*shardFlag)(&r.shard), "shard", "run only part I, from 0, of N; the default folder is then out/NAME-shard-I")
		flags.BoolVar(&r.failFast, "fail-fast", false, "stop at the first violation or error that the scenario does not expect")
		flags.BoolVar(&r.overwrite, "overwrite", false, overwriteUsage)
		flags.BoolVar(&r.dryRun, "dry-run", false, "validate, show the runs and a rough memory need, and write nothing")
		flags.BoolVar(&r.quiet, "quiet", false, quietUsage)
		return r.run
	},
}

const (
	setUsage       = "set a key of the scenario, as `KEY=VALUE`; may be repeated"
	jobsUsage      = "runs at a time (default: one for each core, as far as memory allows)"
	overwriteUsage = "discard the results that the folder holds"
	quietUsage     = "show only warnings and failures"
)

type runner struct {
	*App
	out                                string
	settings                           []string
	jobs                               *int
	shard                              store.Shard
	overwrite, dryRun, quiet, failFast bool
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
		if scenarios.Text(name) != nil {
			source, err = builtin(name), nil
		} else if info == nil && !strings.ContainsAny(name, `./\`) {
			err = fmt.Errorf("%s is neither a file nor a built-in scenario; %s", name, suggest.Nearest(name, scenarios.Names()))
		}
	}
	if err != nil {
		return nil, badInput{err}
	}
	return app.loadSource(source, settings)
}

func builtin(name string) scenario.Source {
	return scenario.Source{Path: name + ".yaml", Text: scenarios.Text(name), Builtin: scenarios.Files}
}

func (app *App) loadSource(source scenario.Source, settings []string) (*scenario.Plan, error) {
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
		dir, base := r.out, plan.Name
		if plan.Shard = r.shard; r.shard.Count > 0 {
			base += fmt.Sprint("-shard-", r.shard.Index)
		}
		if dir == "" || len(names) > 1 {
			dir = filepath.Join(cmp.Or(dir, "out"), base)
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
			continue
		}
		folder, err := r.execute(ctx, j)
		if err != nil {
			return err
		}
		err = r.conclude(folder, r.quiet)
		if closeErr := folder.Close(); closeErr != nil || err != nil && (r.failFast || !errors.Is(err, errReported)) {
			return cmp.Or(closeErr, err)
		}
		failed = cmp.Or(failed, err)
	}
	return failed
}

func (r *runner) show(j job) {
	runs := make([]int, len(j.Points))
	tasks := batch.Tasks(&j.Manifest)
	for _, task := range tasks {
		runs[task.Point]++
	}
	fmt.Fprintf(r.Stdout, "%s: %d runs, into %s; the largest needs roughly %s\n", j.Name, len(tasks), j.dir, mebibytes(slices.Max(j.Memory)))
	for i, point := range j.Points {
		if runs[i] > 0 {
			fmt.Fprintf(r.Stdout, "  %s  %d runs  %s each  %s\n", point.ID, runs[i], mebibytes(j.Memory[i]), report.Printable(j.Title(point, j.Keys)))
		}
	}
}

func mebibytes(bytes int) string { return fmt.Sprintf("%d MiB", 1+bytes>>20) }

// execute makes the runs that a job's folder lacks, and returns the folder open.
func (r *runner) execute(ctx context.Context, j job) (*store.Folder, error) {
	folder, err := store.Create(j.dir, &j.Manifest, j.Resolved, r.overwrite)
	if err != nil {
		return nil, err
	}
	tasks := batch.Pending(folder)
	if all := len(batch.Tasks(folder.Manifest)); all > len(tasks) && !r.quiet {
		fmt.Fprintf(r.Stderr, "%s: %d of %d runs are already in %s\n", j.Name, all-len(tasks), all, j.dir)
	}
	bar := newProgress(r.Stderr, r.quiet, j.Plan, tasks)
	options := batch.Options{Jobs: *r.jobs, Advance: bar.advance}
	if options.Jobs == 0 {
		available, _ := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)() // 0, for no limit, where it cannot be told
		options.Jobs, options.Memory = runtime.GOMAXPROCS(0), int(available/4*3)
	}
	if r.failFast {
		options.FailFast = report.Surprises(folder.Manifest)
	}
	err = batch.Run(ctx, j.Plan, folder, tasks, options)
	if bar.finish(); errors.Is(err, batch.ErrFailedFast) {
		fmt.Fprintf(r.Stderr, "%s: %v, with %d runs to go\n", j.Name, err, len(batch.Pending(folder)))
	} else if err != nil {
		return nil, errors.Join(fmt.Errorf("%w; finished runs are kept, and the same command carries on from them", err), folder.Close())
	}
	return folder, nil
}

// conclude derives a folder's files, and says what came of its runs.
func (app *App) conclude(folder *store.Folder, quiet bool) error {
	results, err := report.Write(folder)
	if err != nil {
		return err
	}
	if !quiet {
		fmt.Fprintf(app.Stdout, "%s\n\n", report.Printable(folder.Name))
		results.Print(app.Stdout)
	}
	if results.PrintVerdicts(app.Stdout, folder.Dir, quiet); !quiet {
		files := []string{"report.html", "runs.csv", "summary.csv"}
		for _, figure := range results.Figures {
			files = append(files, figure.File)
		}
		fmt.Fprintf(app.Stdout, "\nResults in %s: %s\n", folder.Dir, strings.Join(files, ", "))
	}
	if results.Failed() {
		return errReported
	}
	return nil
}
