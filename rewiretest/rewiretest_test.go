package rewiretest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rewire/rewire"
	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/algorithms/tokens"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/rewiretest"
	"github.com/rewire/rewire/sim"
)

func TestBuiltInsConform(t *testing.T) {
	algorithms := rewire.Algorithms()
	for _, strategy := range []string{"pipelined", "random", "coded"} {
		variant := simtest.Edit(tokens.Tokens, func(p *tokens.Params) { p.Strategy = strategy })
		variant.Name = strategy
		algorithms = append(algorithms, variant)
	}
	for _, algorithm := range algorithms {
		var options []rewiretest.Option
		if slices.Contains([]string{"arrow", "queue-no-copies", "random", "coded", "push-sum"}, algorithm.Name) {
			options = append(options, rewiretest.MayStall())
		}
		rewiretest.Algorithm(t, algorithm, options...)
	}
	for _, a := range rewire.Adversaries() {
		if a.Name != "trace" {
			rewiretest.Adversary(t, a)
		}
		if a.Name != "trace" && a.Name != "static" {
			rewiretest.Adversary(t, adversary.Noise{Changes: 3}.Over(a))
		}
	}
}

type log struct{ strings.Builder }

func (*log) Helper()                             {}
func (l *log) Errorf(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }

func TestBrokenAlgorithmsFail(t *testing.T) {
	calls := 0
	for want, damage := range map[string]func(*sim.Protocol){
		"one seed gave two results": func(p *sim.Protocol) { calls++; p.Metrics = []sim.Metric{sim.Count("calls", new(calls))} },
		"outside the budget":        func(p *sim.Protocol) { p.Budget = 1 },
		"panic in rewiretest_test":  func(p *sim.Protocol) { p.Inputs = func(int) { panic("oops") } },
		"not complete after":        func(p *sim.Protocol) { p.Limit = 1 },
		"every run was refused":     func(p *sim.Protocol) { p.Observer = nil },
	} {
		var got log
		rewiretest.Algorithm(&got, sim.NewPlugin("broken", "", struct{}{}, func(env *sim.Env, _ struct{}) (*sim.Protocol, error) {
			protocol, err := flood.Min.Build(env)
			damage(protocol)
			return protocol, err
		}))
		if !strings.Contains(got.String(), want) {
			t.Errorf("want %q in:\n%s", want, &got)
		}
	}
}

func TestBrokenAdversariesFail(t *testing.T) {
	for want, damage := range map[string]func(*sim.Topology){
		"2-interval connectivity broke": func(t *sim.Topology) { t.Interval = 2 },
		"one seed gave two results": func(t *sim.Topology) { // it has state, yet claims to be skippable
			asked, rewire := 0, t.Rewire
			t.Interval, t.Rewire = 0, func(round int, g *sim.Graph, view sim.View) {
				if rewire(round, g, view); asked%3 == 0 {
					g.Clear()
				}
				asked++
			}
		},
	} {
		var got log
		rewiretest.Adversary(&got, sim.NewPlugin("broken", "", struct{}{}, func(env *sim.Env, _ struct{}) (*sim.Topology, error) {
			topology, err := adversary.RandomPath.Build(env)
			damage(topology)
			return topology, err
		}))
		if !strings.Contains(got.String(), want) {
			t.Errorf("want %q in:\n%s", want, &got)
		}
	}
}
