package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"
)

// Config is everything that decides a run.
type Config struct {
	N         int
	Seed      uint64
	Algorithm Algorithm
	Adversary Adversary
	Network   Network
	Faults    []Fault
	// Duration, if set, is exactly how long to run. Otherwise the run ends on
	// completion, or at Limit, or at the algorithm's own limit.
	Duration, Limit Duration
	// Labels, if set, name the nodes in messages.
	Labels []string
}

// Simulation is one run, set up and checked.
type Simulation struct {
	// Tick, if set, is told now and then what share of a Duration has been run.
	Tick func(share float64)
	// KeepNodeValues asks for [Result.NodeValues].
	KeepNodeValues bool
	// Tracer, if set, is told of everything that happens.
	Tracer Tracer
	// EveryRound turns off the skipping of idle rounds, which changes no result.
	EveryRound bool

	config    Config
	env       *Env
	protocol  *Protocol
	topology  *Topology
	view      View
	truth     *Truth
	transport transport
	respawn   func(u int)
	end       int
	timed     bool
	warnings  []string

	round  int
	result Result
}

// New builds the adversary and the nodes, or says why they cannot run together.
// An error that is due to one parameter is a [*ParamError].
func New(config Config) (s *Simulation, err error) {
	config.Network = config.Network.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			s, err = nil, &PanicError{cause, panicSite()}
		}
	}()
	s = &Simulation{config: config, timed: config.Network.Round != 0}
	seed := Rand(config.Seed)

	adversaryEnv := &Env{N: config.N, Rand: seed.Fork(adversaryStream), sim: s}
	if s.topology, err = config.Adversary.Build(adversaryEnv); err != nil {
		return nil, under("adversary", err)
	}
	if s.topology.Complete {
		s.topology = &Topology{Complete: true, Interval: Forever, Skippable: true}
	}
	if s.tooDenseToBroadcast() && config.broadcastsWhenSmall() {
		return nil, config.refuseBroadcast()
	}

	s.env = &Env{N: config.N, Rand: seed.Fork(workloadStream), nodeRands: seed.Fork(nodeStream), sim: s}
	s.env.Interval, s.env.Complete = s.topology.Interval, s.topology.Complete
	s.end = cmp.Or(s.env.Rounds(config.Duration), s.env.Rounds(config.Limit), Forever)
	if s.truth, err = schedule(s.env, config.Faults, seed.Fork(faultStream), s.end); err != nil {
		return nil, err
	}
	s.env.Truth = s.truth
	s.transport = transport{truth: s.truth, rand: seed.Fork(networkStream), loss: config.Network.Loss, routed: config.Network.Delivery == "routed"}
	if s.transport.delays, err = config.Network.Latency.hopDelays(s.env); err != nil {
		return nil, under("network.latency", err)
	}

	if s.protocol, err = config.Algorithm.Build(s.env); err != nil {
		return nil, under("algorithm", err)
	}
	s.view = s.protocol.View
	if s.end == Forever {
		s.end = s.defaultLimit()
	}
	return s, s.checkFit()
}

func (c Config) check() error {
	switch {
	case c.N < 2:
		return Invalid("n", "a network needs at least 2 nodes, not %d", c.N)
	case c.N > MaxNodes:
		return Invalid("n", "%d is above the limit of %d nodes", c.N, MaxNodes)
	case c.Algorithm.build == nil || c.Adversary.build == nil:
		return errors.New("a run needs an algorithm and an adversary")
	case c.Labels != nil && len(c.Labels) != c.N:
		return Invalid("n", "there are %d labels for %d nodes", len(c.Labels), c.N)
	case !c.Duration.IsZero() && !c.Limit.IsZero():
		return Invalid("limit", "has no effect beside duration, which runs exactly that long")
	case c.Network.Round < 0:
		return Invalid("network.round", "%v is negative", c.Network.Round)
	}
	var errs []error
	for _, block := range []struct {
		key    string
		params any
	}{
		{"algorithm", c.Algorithm.Params}, {"adversary", c.Adversary.Params}, {"network", c.Network},
		{"faults", c.Faults}, {"duration", c.Duration}, {"limit", c.Limit},
	} {
		for _, err := range CheckParams(block.key, block.params, c.N) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// checkFit refuses an algorithm, an adversary and faults that do not go together.
func (s *Simulation) checkFit() error {
	algorithm, adversary := s.config.Algorithm.Name, s.config.Adversary.Name
	switch {
	case s.protocol.Nodes == nil || s.protocol.Observer == nil:
		return Invalid("algorithm", "%s built a Protocol without Nodes or an Observer", algorithm)
	case s.topology.Rewire == nil && !s.topology.Complete:
		return Invalid("adversary", "%s built a Topology without Rewire", adversary)
	case s.topology.Power != Oblivious && s.view.Progress == nil:
		return Invalid("adversary", "%s adapts to the progress of each node, which %s does not show", adversary, algorithm)
	case s.protocol.Endless != "" && s.config.Duration.IsZero():
		return Invalid("algorithm", "%s, so the scenario needs a duration", s.protocol.Endless)
	case s.truth.Pending(Started) > 0 && s.respawn == nil:
		return Invalid("faults", "%s cannot start a node afresh, as its nodes were not made by sim.Spawn", algorithm)
	}
	return s.protocol.Nodes.check(s)
}

func (s *Simulation) checkAddressed() error {
	if s.topology.Power == StronglyAdaptive {
		return Invalid("adversary", "%s chooses the graph after seeing the messages, but %s's nodes read their neighbours before they send",
			s.config.Adversary.Name, s.config.Algorithm.Name)
	}
	return nil
}

// defaultLimit stretches the algorithm's limit for what it cannot foresee: loss,
// late faults, and recordings that connect the nodes only over time.
func (s *Simulation) defaultLimit() int {
	n := float64(s.config.N)
	limit := cmp.Or(float64(s.protocol.Limit), 10*n*n+1000)
	limit /= math.Pow(max(0.05, 1-s.config.Network.Loss), 2)
	limit += float64(s.truth.lastChange()) + n*float64(s.topology.Length)
	return int(min(limit, MaxRounds))
}

func (s *Simulation) budget() uint { return uint(cmp.Or(s.protocol.Budget, math.MaxInt)) }

// within returns the size of a node's message, or ends the run if it is over the budget.
func within(budget uint, node, bits int) int {
	if uint(bits) > budget {
		panic(overBudget{node, bits})
	}
	return bits
}

// Protocol returns the algorithm as it was set up: its metrics, bound and node values.
func (s *Simulation) Protocol() *Protocol { return s.protocol }

// WorkingBytes returns a rough guess at the memory that running will add to that of the set-up.
func (s *Simulation) WorkingBytes() int {
	perNode := 16
	if !s.topology.Complete {
		perNode += 64 * min(max(s.topology.Interval, 1), 3)
	}
	return s.protocol.Bytes + perNode*s.config.N
}

// Broadcasts reports whether the nodes talk by [Broadcast].
func (s *Simulation) Broadcasts() bool {
	_, broadcasts := s.protocol.Nodes.(interface{ chooseGraph() })
	return broadcasts
}

// Env returns what the algorithm was told of the run.
func (s *Simulation) Env() *Env { return s.env }

// Warnings returns what the set-up found allowed but doubtful.
func (s *Simulation) Warnings() []string { return s.warnings }

// RoundLength returns the length of a round, or 0 if nothing in the run speaks of time.
func (s *Simulation) RoundLength() time.Duration {
	if !s.timed {
		return 0
	}
	return s.config.Network.RoundLength()
}

// PanicError is a panic in a plug-in.
type PanicError struct {
	Cause any
	Site  string
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic in %s: %v", e.Site, e.Cause) }
