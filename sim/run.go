package sim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"runtime"
	"strings"
)

// Status is how a run ended.
type Status string

// The ways to end.
const (
	OK         Status = "ok"         // completed, or ran its duration
	Incomplete Status = "incomplete" // the limit or the end of a trace came first
	Violation  Status = "violation"  // a property or a promise broke
	Error      Status = "error"      // a plug-in panicked
)

// Result is what a run measured.
type Result struct {
	Status        Status
	Rounds        int
	CompletedAt   int // the rounds that it took to complete, or -1
	Messages      int
	Deliveries    int
	Bits          int
	Metrics       map[string]float64 // those that have a value
	NodeValues    map[string][]int   // if asked for
	Curves        []Curve            // progress, then Protocol.Gauges
	OverBudget    bool               // the violation is a message that was too large
	BrokenPromise bool               // the violation is the adversary's, not the algorithm's
	Detail        string
}

// overBudget and violation are panics that end a run from deep inside a round.
type (
	overBudget struct{ node, bits int }
	violation  string
)

// Run sets up and runs one simulation.
func Run(ctx context.Context, config Config) (Result, error) {
	s, err := New(config)
	if err != nil {
		return Result{}, err
	}
	return s.Run(ctx)
}

// Run runs the simulation, which it can do once. The only error is the context's.
func (s *Simulation) Run(ctx context.Context) (Result, error) {
	if s.result.Curves != nil {
		return Result{}, errors.New("the simulation has already run")
	}
	s.result = Result{CompletedAt: -1, Curves: make([]Curve, 1+len(s.protocol.Gauges))}
	s.result.Curves[0].Name = "progress"
	for i, gauge := range s.protocol.Gauges {
		s.result.Curves[1+i].Name = gauge.Name
	}
	s.guard(func() { s.runRounds(ctx) })
	if s.result.Status != Error {
		s.guard(s.measure)
	}
	if s.protocol.FaultFree && !s.truth.Undisturbed() {
		note := s.config.Algorithm.Name + " assumes no faults and no loss, so its guarantees do not hold in this run"
		s.result.Detail = strings.TrimPrefix(s.result.Detail+"; "+note, "; ")
	}
	return s.result, ctx.Err()
}

func (s *Simulation) runRounds(ctx context.Context) {
	nodes, result := s.protocol.Nodes, &s.result
	s.transport.wiring = newWiring(s.config.N, s.topology)
	s.transport.router.wiring = s.transport.wiring
	nodes.start(s)
	s.view = s.view.limitedTo(s.topology.Power)

	end, nextTick := s.end, 0
	if s.topology.Ends {
		end = min(end, s.topology.Length)
	}
	over := s.look()
	for steps := 0; !over && s.round < end; steps++ {
		if steps%16 == 0 && ctx.Err() != nil {
			return
		}
		if s.round >= nextTick && s.Tick != nil && !s.config.Duration.IsZero() {
			s.Tick(float64(s.round) / float64(end))
			nextTick = s.round + end/200
		}
		result.Rounds = s.round + 1
		s.applyFaults()
		if s.protocol.Inputs != nil {
			s.protocol.Inputs(s.round)
		}
		nodes.step(s.round)
		over = s.look()
		s.round = s.nextRound()
	}
	if !over {
		result.Rounds = end
	}
	if err := s.protocol.Observer.Finish(); err != nil {
		panic(violation(err.Error()))
	}
	s.conclude(end)
}

func (s *Simulation) conclude(end int) {
	switch result := &s.result; {
	case result.CompletedAt >= 0, end == s.end && !s.config.Duration.IsZero():
		result.Status = OK
	case result.Rounds < end:
		result.Status, result.Detail = Incomplete, "the nodes halted"
	case end < s.end:
		result.Status, result.Detail = Incomplete, "the trace ended"
	default:
		result.Status, result.Detail = Incomplete, "the limit was reached"
	}
}

func (s *Simulation) applyFaults() {
	s.truth.advance(s.round)
	for _, change := range s.truth.applied {
		if s.Tracer != nil {
			s.Tracer.Fault(change)
		}
		if s.protocol.Faulted != nil {
			s.protocol.Faulted(change)
		}
		if change.Kind == Started {
			s.respawn(change.Node)
		}
	}
}

// rewire has the adversary choose a round's graph, and verifies its promise.
func (s *Simulation) rewire(round int) {
	wiring := s.transport.wiring
	var broken *brokenPromise
	if !wiring.complete {
		s.topology.Rewire(round, &wiring.graph, s.view)
		broken = wiring.settle(round)
	}
	if s.Tracer != nil {
		s.Tracer.Graph(round, wiring.graph.edges, wiring.complete)
	}
	if broken != nil {
		s.result.BrokenPromise = true
		panic(violation(broken.describe(s.env.Label)))
	}
}

// look asks the observer, and reports whether the run is over.
func (s *Simulation) look() (over bool) {
	result := &s.result
	if s.Tracer != nil {
		s.Tracer.Settled(result.Rounds)
	}
	reading, err := s.protocol.Observer.Look(result.Rounds)
	if err != nil {
		panic(violation(fmt.Sprintf("round %d: %v", s.round, err)))
	}
	result.Curves[0].Add(result.Rounds, reading.Progress)
	for i, gauge := range s.protocol.Gauges {
		result.Curves[1+i].Add(result.Rounds, gauge.Value())
	}
	// A node that is yet to join or restart has work ahead of it.
	if reading.Complete && result.CompletedAt < 0 && s.truth.Pending(Started) == 0 {
		result.CompletedAt = result.Rounds
	}
	switch {
	case !s.config.Duration.IsZero():
		return false
	case s.protocol.Halted != nil:
		return s.protocol.Halted()
	}
	return result.CompletedAt >= 0
}

// nextRound skips the rounds in which nothing can happen.
func (s *Simulation) nextRound() int {
	next := min(s.protocol.Nodes.busyAfter(s.round), s.truth.nextChange())
	switch {
	case !s.topology.Skippable, s.EveryRound:
	case s.protocol.Inputs == nil:
		return next
	case s.protocol.NextInput != nil:
		return max(s.round+1, min(next, s.protocol.NextInput()))
	}
	return s.round + 1
}

func (s *Simulation) measure() {
	s.result.Metrics, s.result.NodeValues = map[string]float64{}, map[string][]int{}
	for _, metric := range s.protocol.Metrics {
		if value := metric.Value(); !math.IsNaN(value) && !math.IsInf(value, 0) {
			s.result.Metrics[metric.Name] = value
		}
	}
	if !s.KeepNodeValues {
		return
	}
	for _, column := range s.protocol.NodeValues {
		values := make([]int, s.config.N)
		for u := range values {
			values[u] = max(-1, column.Value(u))
		}
		s.result.NodeValues[column.Name] = values
	}
}

// guard turns a panic into the end of this run alone.
func (s *Simulation) guard(run func()) {
	defer func() {
		result := &s.result
		switch cause := recover().(type) {
		case nil:
		case violation:
			result.Status, result.Detail = Violation, string(cause)
		case overBudget:
			result.Status, result.OverBudget = Violation, true
			result.Detail = fmt.Sprintf("round %d: node %s sent %d bits, outside the budget of %d",
				s.round, s.env.Label(cause.node), cause.bits, s.protocol.Budget)
		default:
			result.Status, result.Detail = Error, fmt.Sprintf("round %d: %v", s.round, &PanicError{cause, panicSite()})
		}
	}()
	run()
}

// panicSite names the code that raised the panic being recovered.
func panicSite() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
}
