package replay

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/sim"
)

// GraphFormats lists what [NewGraphs] can write.
var GraphFormats = []string{"csv", "dot"}

// graphs writes each round's graph. Both of its writers keep their first error for Close.
type graphs struct {
	dot   *bufio.Writer
	csv   *csv.Writer
	n     int
	label func(int) string
}

// NewGraphs returns a writer of graphs: as a trace in CSV, or as one DOT graph a round.
func NewGraphs(w io.Writer, format string, config sim.Config) Writer {
	g := &graphs{n: config.N, label: labelsOf(config)}
	if format == "dot" {
		g.dot = bufio.NewWriter(w)
	} else {
		g.csv = csv.NewWriter(w)
		_ = g.csv.Write([]string{"round", "u", "v"})
	}
	return g
}

func (g *graphs) Graph(round int, edges []sim.Edge, complete bool) {
	if g.dot == nil {
		if len(edges) == 0 && !complete {
			_ = g.csv.Write([]string{strconv.Itoa(round), "", ""})
		}
		for e := range allEdges(g.n, edges, complete) {
			_ = g.csv.Write([]string{strconv.Itoa(round), report.Text(g.label(int(e.U))), report.Text(g.label(int(e.V)))})
		}
		return
	}
	quote := func(u int32) string { return `"` + dotEscapes.Replace(g.label(int(u))) + `"` }
	fmt.Fprintf(g.dot, "graph round_%d {\n", round)
	for u := range int32(g.n) {
		fmt.Fprintf(g.dot, "  %s;\n", quote(u))
	}
	for e := range allEdges(g.n, edges, complete) {
		fmt.Fprintf(g.dot, "  %s -- %s;\n", quote(e.U), quote(e.V))
	}
	fmt.Fprintln(g.dot, "}")
}

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func allEdges(n int, edges []sim.Edge, complete bool) iter.Seq[sim.Edge] {
	if !complete {
		return slices.Values(sim.Sorted(edges))
	}
	return func(yield func(sim.Edge) bool) {
		for u := range int32(n) {
			for v := u + 1; int(v) < n; v++ {
				if !yield(sim.Edge{U: u, V: v}) {
					return
				}
			}
		}
	}
}

func (g *graphs) Close(sim.Result) error {
	if g.dot != nil {
		return g.dot.Flush()
	}
	g.csv.Flush()
	return g.csv.Error()
}

func (*graphs) Fault(sim.Change)             {}
func (*graphs) Sent(int, int, int, any)      {}
func (*graphs) Delivered(int, int, int, any) {}
func (*graphs) Settled(int)                  {}
