package sim

import (
	"iter"
	"math"

	"github.com/bits-and-blooms/bitset"
)

// Protocol is an algorithm set up for one run. Nodes and Observer are required.
type Protocol struct {
	Nodes    Nodes
	Observer Observer

	// Budget is the most bits that one message may have; 0 means any number.
	Budget int
	// Limit is a generous number of rounds for a run without faults; 0 means 10n² + 1000.
	Limit int
	// Bytes is a rough guess at the memory that the nodes will take on as they run.
	Bytes int
	// Bound is what theory says of the rounds to complete. It is drawn in
	// figures and has no effect on the run.
	Bound Bound

	// Inputs hands nodes their inputs at the start of a round.
	Inputs func(round int)
	// NextInput, if set, returns the round of the next input, so that those before it can be skipped.
	NextInput func() int
	// Faulted tells the observer of each fault to a node as it happens, before a restart wipes the node's state.
	Faulted func(Change)
	// Halted, if set, ends the run in place of completion: the nodes decide when to stop.
	Halted func() bool
	// Endless, if set, says why this run cannot complete and so needs a duration.
	Endless string
	// FaultFree declares that the algorithm's guarantees assume no faults and no loss.
	FaultFree bool

	// View is what adaptive adversaries may see of the nodes.
	View View
	// Display is how a replay shows them.
	Display Display

	Metrics    []Metric    // read at the end, for runs.csv
	Gauges     []Metric    // read after every round, for curves.csv
	NodeValues []NodeValue // read at the end, for nodes.csv
	GaugeAxis  Axis        // that the gauges share in a figure
}

// Nodes is a way of talking: see [Broadcast], [Calls] and [Events].
type Nodes interface {
	// check refuses a set-up that this way of talking cannot honour.
	check(*Simulation) error
	start(*Simulation)
	step(round int)
	// busyAfter returns the first later round in which a node may act.
	busyAfter(round int) int
	// stepped yields the members of among whose code ran in the last round.
	stepped(among *bitset.BitSet) iter.Seq[int]
}

// Observer judges a run from outside the nodes. An error is a violation.
type Observer interface {
	// Look is called before the first round, and after every round in which
	// anything happened, with the number of rounds run.
	Look(rounds int) (Reading, error)
	// Finish is called once when the run ends without a violation.
	Finish() error
}

// Reading is how far a run has come.
type Reading struct {
	Progress float64 // from 0 to 1
	Complete bool
}

// Bound is a number of rounds and the formula that gives it.
type Bound struct {
	Formula string  `json:"formula"`
	Rounds  float64 `json:"rounds"`
}

// Axis describes the vertical axis of a figure.
type Axis struct {
	Label string `json:"label"`
	Log   bool   `json:"log,omitempty"`
}

// Metric is a named measurement. Value returns [None] when there is none.
type Metric struct {
	Name  string
	Value func() float64
	// Headline, if set, is an axis label, and earns the metric a figure and a place in the short summary.
	Headline string
	// Exposure, if set, marks a count of rare events and names the metric that it
	// is a rate of. A summary that sees none then says how high the rate could be.
	Exposure string
}

// Count returns a metric that reads a counter.
func Count(name string, counter *int) Metric {
	return Metric{Name: name, Value: func() float64 { return float64(*counter) }}
}

// NodeValue is a named whole number for each node. A negative one means none.
type NodeValue struct {
	Name   string
	IsNode bool // the value is a node, to be shown by its label
	Value  func(u int) int
}

// None is the value of a metric that has none.
func None() float64 { return math.NaN() }
