// Package rewiretest tries a plug-in against everything built in, for
// determinism, properties, promises and the bit budget.
package rewiretest

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/rewire/rewire"
	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/algorithms/gossip"
	"github.com/rewire/rewire/algorithms/swim"
	"github.com/rewire/rewire/algorithms/tokens"
	"github.com/rewire/rewire/sim"
)

// T is the part of [testing.T] that the checks use.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Option relaxes or changes a check.
type Option func(*checker)

// MayStall accepts runs that reach their limit although every round was connected.
func MayStall() Option { return func(c *checker) { c.mayStall = true } }

// Sizes sets the numbers of nodes to try, in place of 2, 3, 8 and 13.
func Sizes(sizes ...int) Option { return func(c *checker) { c.sizes = sizes } }

const (
	seeds = 2
	// endlessRounds is how long to run an algorithm that never completes.
	endlessRounds = 3000
)

type checker struct {
	t        T
	sizes    []int
	mayStall bool
	ran      int
	refusal  error
}

func newChecker(t T, options []Option) *checker {
	c := &checker{t: t, sizes: []int{2, 3, 8, 13}}
	for _, option := range options {
		option(c)
	}
	return c
}

// Algorithm runs an algorithm against every built-in adversary that it accepts.
// Each run must be repeatable and free of panics, and under an adversary that
// keeps the graph connected it must complete without a violation.
func Algorithm(t T, algorithm sim.Algorithm, options ...Option) {
	t.Helper()
	c := newChecker(t, options)
	for _, a := range append(rewire.Adversaries(),
		adversary.Static.With(adversary.StaticParams{Graph: "path"}),
		adversary.RandomTree.With(adversary.RandomParams{Interval: 6, ExtraEdges: 1}),
		adversary.Frontier.With(adversary.Promise{Interval: 5}),
	) {
		c.check(algorithm, a)
	}
	c.conclude()
}

// Adversary runs an adversary against built-in algorithms of every way of
// talking. It must be repeatable, keep its promise, and, if it claims to be
// skippable, give the same results whether or not idle rounds are skipped.
func Adversary(t T, a sim.Adversary, options ...Option) {
	t.Helper()
	c := newChecker(t, append(options, MayStall()))
	for _, algorithm := range []sim.Algorithm{flood.Flood, flood.Min, tokens.Tokens, gossip.Gossip, swim.SWIM} {
		c.check(algorithm, a)
	}
	c.conclude()
}

func (c *checker) conclude() {
	if c.t.Helper(); c.ran == 0 {
		c.t.Errorf("every run was refused, the last because %v", c.refusal)
	}
}

// check reports the first failure of one pairing.
func (c *checker) check(algorithm sim.Algorithm, a sim.Adversary) {
	c.t.Helper()
	for _, n := range c.sizes {
		for seed := range uint64(seeds) {
			if err := c.try(sim.Config{N: n, Seed: seed, Algorithm: algorithm, Adversary: a}); err != nil {
				c.t.Errorf("%s against %s %+v, n = %d, seed %d: %v", algorithm.Name, a.Name, a.Params, n, seed, err)
				return
			}
		}
	}
}

func (c *checker) try(config sim.Config) error {
	first, err := sim.New(config)
	if err != nil {
		config.Duration = sim.Rounds(endlessRounds)
		first, err = sim.New(config)
	}
	if _, panicked := errors.AsType[*sim.PanicError](err); panicked {
		return err
	}
	if err != nil {
		c.refusal = err
		return nil
	}
	c.ran++
	second, err := sim.New(config)
	if err != nil {
		return fmt.Errorf("accepted once, and then refused: %w", err)
	}
	first.KeepNodeValues, second.KeepNodeValues = true, true
	result, _ := first.Run(context.Background()) // fails only with its context
	second.EveryRound = result.Rounds < 100_000
	again, _ := second.Run(context.Background())
	connected := first.Env().Interval > 0
	switch {
	case result.Status == sim.Error, result.Status == sim.Violation && (connected || result.OverBudget):
		return fmt.Errorf("%s: %s", result.Status, result.Detail)
	case !reflect.DeepEqual(result, again):
		return fmt.Errorf("one seed gave two results, the second without skipping idle rounds; draw only from the engine's streams, and never range over a map:\n%+v\n%+v", result, again)
	case result.Status == sim.Incomplete && connected && !c.mayStall:
		return fmt.Errorf("not complete after %d rounds; if that is expected, pass rewiretest.MayStall()", result.Rounds)
	}
	return nil
}
