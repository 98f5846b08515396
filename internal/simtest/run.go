package simtest

import (
	"context"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/sim"
)

// Run runs a configuration that must be accepted.
func Run(t T, config sim.Config) sim.Result {
	t.Helper()
	simulation, err := sim.New(config)
	if err != nil {
		t.Fatalf("refused: %v", err)
	}
	simulation.KeepNodeValues = true
	result, err := simulation.Run(context.Background())
	if err != nil {
		t.Fatalf("stopped: %v", err)
	}
	return result
}

// RunOK runs a configuration that must end well.
func RunOK(t T, config sim.Config) sim.Result {
	t.Helper()
	result := Run(t, config)
	if result.Status != sim.OK {
		t.Fatalf("seed %d ended %s: %s", config.Seed, result.Status, result.Detail)
	}
	return result
}

// Env returns the surroundings of an undisturbed run, for trying an observer by itself.
func Env(t T, n int) *sim.Env {
	t.Helper()
	simulation, err := sim.New(sim.Config{N: n, Algorithm: flood.Flood, Adversary: adversary.Static})
	if err != nil {
		t.Fatalf("refused: %v", err)
	}
	return simulation.Env()
}
