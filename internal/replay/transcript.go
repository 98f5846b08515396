package replay

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/sim"
)

// transcript tells each round in which something happens to the chosen nodes.
type transcript struct {
	out        *bufio.Writer
	simulation *sim.Simulation
	label      func(int) string
	nodes      []int // all, if nil
	states     *states
	graph      string // as last told

	round    int
	edges    []sim.Edge
	complete bool
	lines    []string
	heardBy  map[int][]string // who heard each broadcaster
	lineOf   map[int]int
}

// NewTranscript returns a writer of text for people. With nodes, it tells only what concerns them.
func NewTranscript(w io.Writer, simulation *sim.Simulation, config sim.Config, nodes []int) Writer {
	return &transcript{
		out: bufio.NewWriter(w), simulation: simulation, label: labelsOf(config), nodes: nodes, states: newStates(simulation, nodes),
		heardBy: map[int][]string{}, lineOf: map[int]int{}, round: -1,
	}
}

func (t *transcript) concerns(nodes ...int) bool {
	return t.nodes == nil || slices.ContainsFunc(nodes, func(u int) bool { return slices.Contains(t.nodes, u) })
}

func (t *transcript) say(format string, args ...any) {
	t.lines = append(t.lines, fmt.Sprintf(format, args...))
}

func (t *transcript) Fault(change sim.Change) {
	if t.concerns(change.Node) {
		t.say("%s %v", t.label(change.Node), change.Kind)
	}
}

func (t *transcript) Graph(round int, edges []sim.Edge, complete bool) {
	t.round, t.edges, t.complete = round, edges, complete
}

func (t *transcript) Sent(_, from, to int, message any) {
	switch {
	case to == sim.Everyone && t.concerns(from):
		t.lineOf[from] = len(t.lines)
		t.say("%s", t.simulation.Describe(message)) // its start waits until we know who hears it
	case to != sim.Everyone && t.concerns(from):
		t.say("%s sends to %s: %s", t.label(from), t.label(to), t.simulation.Describe(message))
	}
}

func (t *transcript) Delivered(_, from, to int, message any) {
	if _, broadcast := t.lineOf[from]; broadcast {
		t.heardBy[from] = append(t.heardBy[from], t.label(to))
	} else if t.concerns(to) {
		t.say("%s hears from %s: %s", t.label(to), t.label(from), t.simulation.Describe(message))
	}
}

func (t *transcript) Settled(rounds int) {
	for _, u := range t.states.changed() {
		t.say("%s: %s", t.label(u), t.state(t.states.looks[u]))
	}
	if len(t.lines) == 0 {
		return
	}
	if t.round < 0 {
		fmt.Fprintf(t.out, "before round %d\n", rounds)
	} else {
		fmt.Fprintf(t.out, "round %d%s\n", t.round, t.clock())
		t.tellGraph()
	}
	for from, line := range t.lineOf {
		t.lines[line] = fmt.Sprintf("%s broadcasts to %s: %s", t.label(from), cmp.Or(strings.Join(t.heardBy[from], ", "), "nobody"), t.lines[line])
	}
	for _, line := range t.lines {
		fmt.Fprintln(t.out, " ", report.Printable(line))
	}
	t.lines = t.lines[:0]
	clear(t.heardBy)
	clear(t.lineOf)
}

func (t *transcript) clock() string {
	if length := t.simulation.RoundLength(); length > 0 {
		return fmt.Sprintf(" (%v)", length*time.Duration(t.round))
	}
	return ""
}

func (t *transcript) state(look sim.Appearance) string {
	state := look.State
	if look.Detail != "" {
		state += " (" + look.Detail + ")"
	}
	for _, v := range look.Arrows {
		state += " -> " + t.label(v)
	}
	return state
}

func (t *transcript) tellGraph() {
	graph := []string{"edges"}
	for _, e := range sim.Sorted(t.edges) {
		if t.concerns(int(e.U), int(e.V)) {
			graph = append(graph, t.label(int(e.U))+"-"+t.label(int(e.V)))
		}
	}
	if t.complete {
		graph = []string{"the complete graph"}
	} else if len(graph) == 1 {
		graph = []string{"no edges"}
	}
	if text := strings.Join(graph, " "); text != t.graph {
		t.graph = text
		fmt.Fprintln(t.out, " ", report.Printable(text))
	}
}

func (t *transcript) Close(result sim.Result) error {
	fmt.Fprintln(t.out, report.Printable(outcome(result)))
	return t.out.Flush()
}
