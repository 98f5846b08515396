package sim

// Power is how much an adversary may see.
type Power int

// An oblivious adversary sees nothing. A weakly adaptive one sees the nodes
// before they choose this round's messages, and a strongly adaptive one after.
const (
	Oblivious Power = iota
	WeaklyAdaptive
	StronglyAdaptive
)

// Topology is an adversary set up for one run.
type Topology struct {
	// Rewire turns g, the last round's graph, into this round's. A round in
	// which it leaves g alone costs nothing.
	Rewire func(round int, g *Graph, view View)
	// Complete stands in for Rewire: the graph is complete in every round, and never stored.
	Complete bool

	Power Power
	// Interval is the promise: every window of so many rounds has a connected
	// spanning subgraph in common. 0 promises nothing.
	Interval int
	// Skippable declares that a round's graph does not depend on which earlier
	// rounds were asked for, so that the engine may leave out idle ones.
	Skippable bool

	// Length is the number of rounds in a recording, and Ends whether the run stops there.
	Length int
	Ends   bool
}

// View is the part of an algorithm that adaptive adversaries and searches work
// through. What is beyond an adversary's power is nil.
type View struct {
	// Progress ranks a node: one with more has something to teach one with less.
	Progress func(u int) int
	// Knows reports whether a node has one of the algorithm's Tokens, if it has any.
	Knows  func(u, token int) bool
	Tokens int

	// Sends reports whether a node broadcasts in this round. The engine sets it.
	Sends func(u int) bool
	// Teaches reports whether u's broadcast of this round would be news to v. If
	// the algorithm leaves it nil, it is whether u sends and has more Progress.
	Teaches func(u, v int) bool
	// ByProgress tells an adversary that Teaches has that default meaning. The engine sets it.
	ByProgress bool
}

func (v View) limitedTo(power Power) View {
	switch {
	case power == Oblivious:
		return View{}
	case power == WeaklyAdaptive:
		v.Sends, v.Teaches = nil, nil
	case v.Teaches == nil:
		v.ByProgress = true
		v.Teaches = func(from, to int) bool { return v.Sends(from) && v.Progress(from) > v.Progress(to) }
	}
	return v
}
