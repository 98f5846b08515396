package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rewire/rewire/internal/batch"
	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/replay"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/internal/suggest"
	"github.com/rewire/rewire/sim"
)

var replayCommand = command{
	name: "replay", args: "DIR", summary: "run one run of a results folder again, and show what happens in it", minArgs: 1, maxArgs: 1,
	examples: []string{"replay out/flood --run RUN --node 3 --rounds 0:5", "replay out/flood --run RUN --graphs csv > trace.csv", "replay out/flood --run RUN --html flood.html"},
	define: func(app *App, flags *pflag.FlagSet) action {
		r := &replayer{App: app}
		flags.StringVar(&r.id, "run", "", "the run's `ID`, from runs.csv; may be left out if the folder has one run")
		flags.StringSliceVar(&r.nodes, "node", nil, "tell only what concerns this `NODE`; may be repeated")
		flags.StringVar(&r.rounds, "rounds", ":", "show only these rounds, as `FIRST:LAST` or one round; each may be a time")
		flags.StringVar(&r.graphs, "graphs", "", "write the graphs in this `FORMAT`, csv or dot, in place of the transcript")
		flags.StringVar(&r.html, "html", "", "write a page that steps and plays through the run to this `FILE`, in place of the transcript")
		return r.run
	},
}

type replayer struct {
	*App
	id, rounds, graphs, html string
	nodes                    []string
}

// find returns a run's record, and its configuration as the folder's scenario gives it.
func (r *replayer) find(folder *store.Folder) (recorded store.Run, config sim.Config, err error) {
	example := folder.Points[0].RunID(0)
	if r.id == "" && folder.Runs() > 1 {
		return recorded, config, usagef("%s has %d runs; name one from runs.csv, as in --run %s", folder.Dir, folder.Runs(), example)
	}
	r.id = cmp.Or(r.id, example)
	point, trial, ok := folder.Find(r.id)
	if !ok || !folder.Has(folder.Points[point], trial) {
		return recorded, config, usagef("%s has no run %q; runs.csv lists them, such as %s", folder.Dir, r.id, example)
	}
	plan, err := r.load(folder.Path(store.ScenarioFile), nil)
	if err != nil {
		return recorded, config, err
	}
	if len(plan.Points) != len(folder.Points) {
		return recorded, config, usagef("%s is no longer the scenario that ran", folder.Path(store.ScenarioFile))
	}
	recorded, err = folder.Read(folder.Points[point], trial)
	return recorded, plan.Config(point, trial), err
}

func (r *replayer) window(round time.Duration) (first, last int, err error) {
	from, to, isRange := strings.Cut(r.rounds, ":")
	if !isRange {
		from, to, isRange = strings.Cut(r.rounds, "-")
	}
	if !isRange {
		to = from
	}
	bounds := [2]int{0, sim.Forever}
	for i, text := range [2]string{from, to} {
		if t, timeErr := number.Time(text); timeErr == nil && round > 0 {
			bounds[i] = int(t / round)
		} else if text != "" {
			bounds[i], timeErr = number.Int(text)
			err = errors.Join(err, timeErr)
		}
	}
	if err != nil || bounds[0] < 0 || bounds[0] > bounds[1] {
		return 0, 0, usagef("--rounds takes FIRST:LAST, as in 10:20 or 30s:31s, not %q", r.rounds)
	}
	return bounds[0], bounds[1], nil
}

func (r *replayer) chosenNodes(config sim.Config) (nodes []int, err error) {
	for _, name := range r.nodes {
		u, err := number.Int(name)
		if config.Labels != nil {
			u, err = slices.Index(config.Labels, name), nil
		}
		if err != nil || u < 0 || u >= config.N {
			return nil, usagef("--node: the run has no node %q", name)
		}
		nodes = append(nodes, u)
	}
	return nodes, nil
}

func (r *replayer) run(ctx context.Context, args []string) error {
	if r.graphs != "" && !slices.Contains(replay.GraphFormats, r.graphs) {
		return usagef("--graphs cannot be %q; %s", r.graphs, suggest.Nearest(r.graphs, replay.GraphFormats))
	}
	if r.graphs != "" && r.html != "" || r.nodes != nil && r.graphs+r.html != "" {
		return usagef("give only one of --graphs, --html and --node")
	}
	folder, err := store.Open(args[0])
	if err != nil {
		return err
	}
	defer folder.Close()
	recorded, config, err := r.find(folder)
	if err != nil {
		return err
	}
	point, _, _ := folder.Find(r.id)
	first, last, windowErr := r.window(time.Duration(math.Round(folder.Points[point].RoundSeconds * 1e9)))
	nodes, nodesErr := r.chosenNodes(config)
	if err := errors.Join(windowErr, nodesErr); err != nil {
		return err
	}
	if r.html != "" && config.N > replay.MaxPageNodes {
		return usagef("--html shows up to %d nodes, and the run has %d", replay.MaxPageNodes, config.N)
	}
	var again store.Run
	show := func(w io.Writer) (err error) {
		var writer replay.Writer
		again, err = batch.Record(ctx, config, false, func(s *sim.Simulation) {
			switch {
			case r.html != "":
				writer = replay.NewPage(w, s, config, fmt.Sprintf("%s: %s, %s", folder.Name, config.Algorithm.Name, folder.Title(folder.Points[point], folder.Keys)))
			case r.graphs != "":
				writer, s.EveryRound = replay.NewGraphs(w, r.graphs, config), true
			default:
				writer = replay.NewTranscript(w, s, config, nodes)
			}
			s.Tracer = replay.Within(first, last, writer)
		})
		if err != nil || writer == nil {
			return cmp.Or(err, errors.New(again.Detail))
		}
		return writer.Close(sim.Result{Status: again.Status, Rounds: again.Rounds, Detail: again.Detail})
	}
	if r.html != "" {
		err = store.WriteWhole(r.html, show)
	} else {
		err = show(r.Stdout)
	}
	if err != nil {
		return err
	}
	if differences := replay.Differences(recorded, again); len(differences) > 0 {
		return fmt.Errorf("this is not the run that build %s recorded: %s", folder.Build, strings.Join(differences, "; "))
	}
	fmt.Fprintln(r.Stderr, "The replay matches the recorded row.")
	return nil
}
