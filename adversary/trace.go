package adversary

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/rewire/rewire/adversary/trace"
	"github.com/rewire/rewire/internal/table"
	"github.com/rewire/rewire/sim"
)

// TraceParams are the parameters of [Trace].
type TraceParams struct {
	File     *sim.File    `yaml:"file" help:"a timed edge list, intervals, up and down events, or GEXF; gzipped or not" default:"required"`
	Bin      sim.Duration `yaml:"bin" help:"the time that makes one graph; a bare number is seconds" default:"the step of the file's times"`
	Columns  []string     `yaml:"columns" help:"what the fields hold (time, round, start, end, u, v, state, _), or their names in the header" default:"worked out, or asked for"`
	TimeUnit string       `yaml:"time_unit" help:"the unit of times that are numbers" choices:"s ms us ns"`
	AtEnd    string       `yaml:"at_end" help:"end the run, start again, or keep the last graph" choices:"stop loop hold"`
	Shuffle  string       `yaml:"shuffle" help:"times: deal the contacts' times out again at random, for each trial" choices:"none times"`
	Interval int          `yaml:"interval" help:"a promise to verify; 0 for none" min:"0" max:"1e12"`
}

// Trace replays a recorded network.
var Trace = sim.NewPlugin("trace", "replays a recorded network: contacts with times, intervals or events",
	TraceParams{TimeUnit: "s", AtEnd: "stop", Shuffle: "none"}, newTrace)

func readFile(file *sim.File, options trace.Options) (*trace.Trace, error) {
	if file == nil {
		return nil, sim.Invalid("file", "is missing")
	}
	recording, err := sim.ParseFile(file, fmt.Sprint(options), func(r io.Reader) (*trace.Trace, error) { return trace.Read(r, options) })
	if err != nil {
		return nil, sim.Invalid("file", "%s", table.Describe(file.Name, err))
	}
	return recording, nil
}

func labelsOf(recording *trace.Trace, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	return recording.Labels, nil
}

func (p TraceParams) read() (*trace.Trace, error) {
	unit, _ := time.ParseDuration("1" + p.TimeUnit) // one of the choices
	recording, err := readFile(p.File, trace.Options{Bin: cmp.Or(p.Bin.Time, time.Duration(p.Bin.Rounds)*time.Second), Unit: unit, Columns: p.Columns})
	if err == nil && !recording.Timed {
		return nil, sim.Invalid("file", "%s was read as %s, which has no times; use the adversary static, or give columns", p.File.Name, recording.Reading)
	}
	return recording, err
}

// Labels implements [sim.Labeller].
func (p TraceParams) Labels() ([]string, error) { return labelsOf(p.read()) }

// open maps a file's nodes to the run's, and says how the file was read where that was not given.
// A run with more nodes than the file takes the labels as indices.
func open(env *sim.Env, file *sim.File, recording *trace.Trace, binGiven bool) ([]int32, error) {
	if reading := recording.Reading; recording.Guessed || recording.Bin > 0 && !binGiven {
		if recording.Bin > 0 {
			reading += fmt.Sprint(", in bins of ", sim.Time(recording.Bin))
		}
		env.Warn("%s is read as %s", file.Name, reading)
	}
	for _, doubt := range recording.Doubts {
		env.Warn("%s: %s", file.Name, doubt)
	}
	if dropped := recording.SelfLoops + recording.UnmatchedDowns; dropped > 0 {
		env.Warn("%s: %d rows are no contact between two nodes; \"rewire inspect\" says why", file.Name, dropped)
	}
	nodes := inOrder(len(recording.Labels))
	for i := 0; len(nodes) != env.N && i < len(nodes); i++ {
		u, err := strconv.Atoi(recording.Labels[i])
		if err != nil || u < 0 || u >= env.N {
			return nil, sim.Invalid("file", "has %d nodes, among them %q, and n is %d", len(nodes), recording.Labels[i], env.N)
		}
		nodes[i] = int32(u)
	}
	return nodes, nil
}

func newTrace(env *sim.Env, p TraceParams) (*sim.Topology, error) {
	recording, err := p.read()
	if err != nil {
		return nil, err
	}
	nodes, err := open(env, p.File, recording, !p.Bin.IsZero())
	if err != nil {
		return nil, err
	}
	stretch := 1 // rounds in a bin
	if recording.Bin > 0 {
		round := env.ProposeRoundLength(recording.Bin)
		if stretch = int(recording.Bin / round); recording.Bin%round != 0 {
			return nil, sim.Invalid("bin", "%v is not a whole number of rounds of %v", recording.Bin, round)
		}
	}
	contacts := recording.Contacts
	if p.Shuffle == "times" {
		contacts = slices.Clone(contacts)
		for i := range contacts {
			j := env.Rand.IntN(i + 1)
			contacts[i].Edge, contacts[j].Edge = contacts[j].Edge, contacts[i].Edge
		}
	}
	player, loops := trace.NewPlayer(contacts), p.AtEnd == "loop"
	return &sim.Topology{
		Interval: p.Interval, Skippable: true, Length: recording.Rounds * stretch, Ends: p.AtEnd == "stop",
		Rewire: func(round int, g *sim.Graph, _ sim.View) {
			if round /= stretch; loops {
				round %= recording.Rounds
			}
			if active, changed := player.Seek(min(round, recording.Rounds-1)); changed {
				g.Clear()
				for _, c := range active {
					g.Add(int(nodes[c.U]), int(nodes[c.V]))
				}
			}
		},
	}, nil
}
