// Package sim is the round engine, and the API that every algorithm and
// adversary is written against.
//
// An [Algorithm] builds a [Protocol]: nodes that talk by [Broadcast], [Calls]
// or [Events], and an [Observer] that judges them from outside. An [Adversary]
// builds a [Topology], which chooses each round's [Graph]. [New] joins the two
// into a [Simulation].
//
// A run is a pure function of its [Config]. The package does no I/O.
package sim

import "math"

// Limits on one run, set above real use.
const (
	MaxNodes  = 20_000_000
	MaxEdges  = 100_000_000 // in one round, stored or walked
	MaxRounds = 1_000_000_000_000
)

// Forever is the promise of a connected graph that never changes, and the round
// of something that never happens.
const Forever = math.MaxInt
