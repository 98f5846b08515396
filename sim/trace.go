package sim

import "fmt"

// Everyone stands for the receiver of a broadcast.
const Everyone = -1

// Tracer follows a run. What it is given is valid only during the call.
type Tracer interface {
	Fault(Change)
	Graph(round int, edges []Edge, complete bool)
	Sent(round, from, to int, message any)
	Delivered(round, from, to int, message any)
	// Settled is called before the first round and after each, with the number run.
	Settled(rounds int)
}

// Display is how a replay shows an algorithm. Without it, a node is shown by its
// View.Progress, and a message as package fmt prints it.
type Display struct {
	Node    func(u int) Appearance
	Message func(message any) string
}

// Appearance is the state of a node, for people.
type Appearance struct {
	State  string // one of a few names, each of which gets a colour
	Detail string
	Arrows []int // the nodes that it points to: a successor, or suspects
}

// Appearance returns how to show node u now.
func (s *Simulation) Appearance(u int) Appearance {
	switch protocol := s.protocol; {
	case s.truth.State(u) == Down:
		return Appearance{State: "down"}
	case s.truth.State(u) == Paused:
		return Appearance{State: "paused"}
	case protocol.Display.Node != nil:
		return protocol.Display.Node(u)
	case protocol.View.Progress != nil:
		return Appearance{State: fmt.Sprint("progress ", protocol.View.Progress(u))}
	}
	return Appearance{State: "up"}
}

// Describe returns a message of the algorithm as text.
func (s *Simulation) Describe(message any) string {
	if describe := s.protocol.Display.Message; describe != nil {
		return describe(message)
	}
	return fmt.Sprintf("%+v", message)
}
