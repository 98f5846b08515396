// Package rewire is the simulator as a library: its whole command line, with
// your own plug-ins beside the built-in ones. Package sim has the plug-in API.
package rewire

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/algorithms/gossip"
	"github.com/rewire/rewire/algorithms/membership"
	"github.com/rewire/rewire/algorithms/queue"
	"github.com/rewire/rewire/algorithms/swim"
	"github.com/rewire/rewire/algorithms/tokens"
	"github.com/rewire/rewire/internal/cli"
	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/sim"
)

// Algorithms returns the built-in algorithms.
func Algorithms() []sim.Algorithm {
	return []sim.Algorithm{
		flood.Flood,
		flood.Min,
		queue.One,
		queue.Two,
		queue.NoCopies,
		queue.Arrow,
		tokens.Tokens,
		tokens.Count,
		gossip.Gossip,
		gossip.Rumor,
		gossip.PushSum,
		gossip.AntiEntropy,
		membership.Heartbeat,
		membership.Membership,
		swim.SWIM,
	}
}

// Adversaries returns the built-in adversaries.
func Adversaries() []sim.Adversary {
	return []sim.Adversary{
		adversary.Static,
		adversary.RandomPath,
		adversary.RandomTree,
		adversary.Frontier,
		adversary.Isolate,
		adversary.FreeEdge,
		adversary.Spooling,
		adversary.DynamicStar,
		adversary.EdgeMarkov,
		adversary.Waypoint,
		adversary.Trace,
	}
}

// Main runs the command line and exits. Each of plugins is a [sim.Algorithm] or a [sim.Adversary].
func Main(plugins ...sim.AnyPlugin) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	app := cli.App{Catalog: catalog(plugins), Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(app.Run(ctx, os.Args[1:]))
}

func catalog(plugins []sim.AnyPlugin) scenario.Catalog {
	return scenario.Catalog{Algorithms: register(Algorithms(), plugins), Adversaries: register(Adversaries(), plugins)}
}

// register adds the plug-ins of one kind. It panics on a name that is taken, which is a fault of the program.
func register[T any](known []sim.Plugin[T], plugins []sim.AnyPlugin) []sim.Plugin[T] {
	for _, candidate := range plugins {
		plugin, ok := candidate.(sim.Plugin[T])
		if !ok {
			continue
		}
		if slices.ContainsFunc(known, func(other sim.Plugin[T]) bool { return other.Name == plugin.Name }) {
			panic(fmt.Sprintf("rewire: two plug-ins are named %q", plugin.Name))
		}
		known = append(known, plugin)
	}
	return known
}
