package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/replay"
	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/search"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

const (
	worstFile      = "worst.csv"
	maxSearchNodes = 1000
)

var searchCommand = command{
	name: "search", args: "SCENARIO", summary: "look for the graphs, within the scenario's promise, that break or most delay its algorithm",
	minArgs: 1, maxArgs: 1,
	examples: []string{"search flood --set n=12 --set adversary=random-path --out out/slowest"},
	define: func(app *App, flags *pflag.FlagSet) action {
		s := &searcher{App: app}
		flags.StringVar(&s.out, "out", "", "the `DIR` for worst.csv and the scenario that replays it (default out/NAME-search)")
		flags.StringArrayVar(&s.settings, "set", nil, setUsage)
		s.budget = count(flags, "budget", 0, "runs to try (default: a few seconds' worth)")
		s.jobs = count(flags, "jobs", runtime.GOMAXPROCS(0), "cores to use")
		flags.BoolVar(&s.overwrite, "overwrite", false, "replace an earlier search in the folder")
		return s.run
	},
}

type searcher struct {
	*App
	out          string
	settings     []string
	budget, jobs *int
	overwrite    bool
}

func (s *searcher) problem(plan *scenario.Plan) (problem search.Problem, err error) {
	if len(plan.Points) > 1 {
		return problem, usagef("%s sweeps %d points, and a search takes one; fix %v with --set", plan.Name, len(plan.Points), plan.Swept)
	}
	problem = search.Problem{Config: plan.Config(0, 0), Budget: *s.budget, Jobs: *s.jobs}
	promised, _ := number.Int(plan.Settings["adversary.interval"]) // 0 where the adversary has no such key
	problem.Interval = max(1, promised)
	simulation, err := sim.New(problem.Config)
	switch {
	case err != nil:
		return problem, err
	case !simulation.Broadcasts():
		return problem, usagef("%s sends addressed messages, and a search takes an algorithm that broadcasts", problem.Config.Algorithm.Name)
	case problem.Config.N > maxSearchNodes:
		return problem, usagef("n = %d is above the limit of %d nodes for a search", problem.Config.N, maxSearchNodes)
	}
	return problem, nil
}

func (s *searcher) checkFolder() error {
	entries, _ := os.ReadDir(s.out) // writing will tell of any trouble
	isSearch := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == worstFile })
	switch {
	case len(entries) > 0 && !isSearch:
		return usagef("%s holds something else; choose another folder with --out", s.out)
	case isSearch && !s.overwrite:
		return usagef("%s holds an earlier search; choose another folder with --out, or replace it with --overwrite", s.out)
	}
	return nil
}

func (s *searcher) run(ctx context.Context, args []string) error {
	plan, err := s.load(args[0], s.settings)
	if err != nil {
		return err
	}
	problem, err := s.problem(plan)
	if s.out = cmp.Or(s.out, filepath.Join("out", plan.Name+"-search")); err != nil {
		return err
	}
	if err := s.checkFolder(); err != nil {
		return err
	}
	outcome, err := problem.Run(ctx)
	if err != nil {
		return err
	}
	if err := s.write(plan, problem, outcome); err != nil {
		return err
	}
	result := outcome.Result
	fmt.Fprintf(s.Stdout, "%s on %d nodes, within %d-interval connectivity, after %d runs:\n", problem.Config.Algorithm.Name, problem.Config.N, problem.Interval, outcome.Tried)
	broken := result.Status == sim.Violation || result.Status == sim.Error
	switch {
	case broken:
		fmt.Fprintf(s.Stdout, "%s: %s\nShrunk to %d graph(s); the last holds from then on.\n", result.Status, result.Detail, len(outcome.Graphs))
	case result.CompletedAt < 0:
		fmt.Fprintf(s.Stdout, "No violation found. At worst it had not completed after %d rounds.\n", result.Rounds)
	default:
		fmt.Fprintf(s.Stdout, "No violation found. At worst it took %d rounds.\n", result.CompletedAt)
	}
	fmt.Fprintf(s.Stdout, "This is the worst found, not a proof. The graphs are in %s; to replay them:\n  rewire run %s\n",
		filepath.Join(s.out, worstFile), report.ShellWord(filepath.Join(s.out, store.ScenarioFile)))
	if broken {
		return errReported
	}
	return nil
}

func (s *searcher) write(plan *scenario.Plan, problem search.Problem, outcome search.Outcome) error {
	settings := []string{
		"name=" + fmt.Sprintf("%q", plan.Name+"-worst"), "trials=1", fmt.Sprint("n=", problem.Config.N),
		fmt.Sprintf("adversary={name: trace, file: %s, interval: %d, at_end: hold}", worstFile, problem.Interval),
	}
	if outcome.Result.Status == sim.Incomplete {
		settings = append(settings, fmt.Sprint("limit=", outcome.Result.Rounds))
	}
	text, err := plan.Rewritten([]string{"expect", "fits", "plots", "quick"}, settings...)
	if err != nil {
		return err
	}
	err = store.WriteWhole(filepath.Join(s.out, worstFile), func(w io.Writer) error {
		graphs := replay.NewGraphs(w, "csv", problem.Config)
		for round, edges := range outcome.Graphs {
			graphs.Graph(round, edges, false)
		}
		return graphs.Close(outcome.Result)
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.out, store.ScenarioFile), text, 0o666)
}
