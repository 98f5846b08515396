package adversary

import (
	"strconv"

	"github.com/rewire/rewire/adversary/trace"
	"github.com/rewire/rewire/internal/table"
	"github.com/rewire/rewire/sim"
)

// TraceParams are the parameters of [Trace].
type TraceParams struct {
	File     *sim.File `yaml:"file" help:"the recording" default:"required"`
	AtEnd    string    `yaml:"at_end" help:"end the run, start again, or keep the last graph" choices:"stop loop hold"`
	Interval int       `yaml:"interval" help:"a promise to verify; 0 for none" min:"0" max:"1e12"`
}

// Trace replays a recorded network.
var Trace = sim.NewPlugin("trace", "replays the edges of a file, round by round", TraceParams{AtEnd: "stop"}, newTrace)

func (p TraceParams) read() (*trace.Trace, error) {
	if p.File == nil {
		return nil, sim.Invalid("file", "is missing: the recording")
	}
	recording, err := sim.ParseFile(p.File, "trace", trace.Read)
	if err != nil {
		return nil, sim.Invalid("file", "%s", table.Describe(p.File.Name, err))
	}
	return recording, nil
}

// Labels implements [sim.Labeller].
func (p TraceParams) Labels() ([]string, error) {
	recording, err := p.read()
	if err != nil {
		return nil, err
	}
	return recording.Labels, nil
}

func newTrace(env *sim.Env, p TraceParams) (*sim.Topology, error) {
	recording, err := p.read()
	if err != nil {
		return nil, err
	}
	nodes, err := nodesOf(recording.Labels, env.N)
	if err != nil {
		return nil, err
	}
	player := trace.NewPlayer(recording.Contacts)
	return &sim.Topology{
		Interval: p.Interval, Skippable: true, Length: recording.Rounds, Ends: p.AtEnd == "stop",
		Rewire: func(round int, g *sim.Graph, _ sim.View) {
			if p.AtEnd == "loop" {
				round %= recording.Rounds
			}
			if contacts, changed := player.Seek(min(round, recording.Rounds-1)); changed {
				g.Clear()
				for _, c := range contacts {
					g.AddEdges(sim.Edge{U: nodes[c.U], V: nodes[c.V]})
				}
			}
		},
	}, nil
}

// nodesOf maps a file's nodes to the run's. A run with more nodes than the file takes the labels as indices.
func nodesOf(labels []string, n int) ([]int32, error) {
	nodes := inOrder(len(labels))
	for i := 0; len(labels) != n && i < len(labels); i++ {
		u, err := strconv.Atoi(labels[i])
		if err != nil || u < 0 || u >= n {
			return nil, sim.Invalid("file", "has %d nodes, among them %q, and n is %d", len(labels), labels[i], n)
		}
		nodes[i] = int32(u)
	}
	return nodes, nil
}
