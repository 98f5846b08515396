package sim

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"time"
)

// Env is what a plug-in's constructor knows of the run.
type Env struct {
	N int
	// Rand is the adversary's stream for an adversary, and the workload's for an algorithm.
	Rand Rand

	// Given to algorithms only:
	Interval int    // the adversary's promise
	Complete bool   // whether the graph is always complete
	Truth    *Truth // the state of the faults, for observers

	sim       *Simulation
	nodeRands Rand
}

// NodeRand returns node u's stream, for a broadcast node to keep.
func (env *Env) NodeRand(u int) Rand { return env.nodeRands.Fork(u) }

// Rounds returns d as the nearest whole number of rounds: at least 1 unless d is zero.
func (env *Env) Rounds(d Duration) int {
	if d.Time == 0 {
		return d.Rounds
	}
	env.sim.timed = true
	return wholeRounds(d.In(env.RoundLength()))
}

func wholeRounds(rounds float64) int { return max(1, int(math.Round(min(rounds, MaxRounds)))) }

// RoundLength returns the simulated time that one round takes.
func (env *Env) RoundLength() time.Duration { return env.sim.config.Network.RoundLength() }

// ProposeRoundLength lets a recording say how long a round is, unless the
// configuration already has. It returns the length that holds.
func (env *Env) ProposeRoundLength(length time.Duration) time.Duration {
	network := &env.sim.config.Network
	network.Round, env.sim.timed = cmp.Or(network.Round, length), true
	return network.Round
}

// HopRounds returns a generous estimate of the rounds that one hop takes, for setting limits.
func (env *Env) HopRounds() int {
	latency := env.sim.config.Network.Latency
	rounds := env.Rounds(latency.Mean) + env.Rounds(latency.Max)
	for _, row := range latency.RoundTrips {
		rounds = max(rounds, env.Rounds(Time(slices.Max(row))))
	}
	return max(1, rounds)
}

// Seconds converts a number of rounds.
func (env *Env) Seconds(rounds float64) float64 {
	return rounds * float64(env.RoundLength()) / float64(time.Second)
}

// Label returns what node u is called in messages to the user.
func (env *Env) Label(u int) string {
	if labels := env.sim.config.Labels; labels != nil {
		return labels[u]
	}
	return strconv.Itoa(u)
}

// Towards returns each node's next hop on a shortest path to a destination in the
// current graph, or -1. It is for handing a ready-made tree to nodes as they start.
func (env *Env) Towards(destination int) []int32 {
	if env.Complete {
		return slices.Repeat([]int32{int32(destination)}, env.N)
	}
	return slices.Clone(env.sim.transport.router.towards(destination))
}

// Warn tells the user, before the run, of something allowed but doubtful.
func (env *Env) Warn(format string, args ...any) {
	env.sim.warnings = append(env.sim.warnings, fmt.Sprintf(format, args...))
}

// Width returns the bits in a message field that can hold count different values.
func Width(count int) int { return max(1, bits.Len(uint(count-1))) }

// Spawn creates the state of every node. After a restart fault the engine calls
// create again for that node.
func Spawn[N any](env *Env, create func(u int) N) []N {
	nodes := make([]N, env.N)
	preferHugePages(nodes)
	env.sim.respawn = func(u int) { nodes[u] = create(u) }
	for u := range nodes {
		nodes[u] = create(u)
	}
	return nodes
}
