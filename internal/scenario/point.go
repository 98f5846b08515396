package scenario

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/sim"
)

// Settings are a scenario's own keys, beside algorithm, adversary and sweep.
type Settings struct {
	Name     string       `yaml:"name" help:"names the results" default:"the file's name"`
	Seed     int          `yaml:"seed" help:"with n and the trial number, decides each run's seed" min:"0"`
	Trials   int          `yaml:"trials" help:"runs for each sweep point" min:"1" max:"1e7"`
	N        int          `yaml:"n" help:"the number of nodes" min:"2" max:"2e7" default:"required, unless a file gives the nodes"`
	Duration sim.Duration `yaml:"duration" help:"run exactly this long" default:"until completion"`
	Limit    sim.Duration `yaml:"limit" help:"give up after this long" default:"generous for the algorithm"`
	Network  sim.Network  `yaml:"network" help:"latency, loss and routing"`
	Faults   []sim.Fault  `yaml:"faults" help:"a list of things that go wrong"`
	Record   []string     `yaml:"record" help:"nodes: also write nodes.csv" choices:"nodes"`
}

// DefaultSettings holds the value of each key that is left out.
var DefaultSettings = Settings{Seed: 1, Trials: 1, Network: sim.Network{Delivery: "routed", Latency: sim.Latency{Distribution: "constant"}}}

// decodePoint reads one sweep point. Its configuration is whole only if the decoder found no problem.
func decodePoint(root *value, catalog Catalog, in *inputs) (*decoder, Settings, sim.Config) {
	d := newDecoder(root, in)
	settings := DefaultSettings
	d.decodeBlock("", root, reflect.ValueOf(&settings).Elem(), append(analysisKeys, "algorithm", "adversary", "sweep")...)
	opponent, adversaryParams := decodePlugin(d, "adversary", root.child("adversary"), catalog.Adversaries, "noise")
	var noise adversary.Noise
	d.decode("adversary.noise", root.get("adversary.noise"), reflect.ValueOf(&noise.Changes).Elem(), sim.Param{})
	var algorithm sim.Algorithm
	var algorithmParams reflect.Value
	if v := root.child("algorithm"); v != nil {
		algorithm, algorithmParams = decodePlugin(d, "algorithm", v, catalog.Algorithms)
	} else if !d.hasUnknownKey() {
		d.blame("algorithm", `is missing; "rewire list" shows the choices`)
	}
	if !adversaryParams.IsValid() || !algorithmParams.IsValid() || d.byPath["n"] == nil {
		return d, settings, sim.Config{}
	}

	if !d.findNodes(&settings, adversaryParams.Interface()) {
		return d, settings, sim.Config{}
	}
	for _, l := range d.leaves {
		d.compute(l)
	}
	for _, key := range []string{"duration", "limit"} {
		if l := d.byPath[key]; l != nil && l.given != nil && l.state == settled && l.field.IsZero() {
			d.blame(key, "must be longer than 0")
		}
	}
	d.readLatencies(&settings.Network.Latency)
	config := sim.Config{
		N: settings.N, Algorithm: algorithm.With(algorithmParams.Interface()), Adversary: opponent.With(adversaryParams.Interface()),
		Network: settings.Network, Faults: settings.Faults, Duration: settings.Duration, Limit: settings.Limit, Labels: d.labels,
	}
	n := settings.N
	if n < 2 {
		n = sim.MaxNodes // n has its own message, and the nodes need none
	}
	for _, bad := range slices.Concat(sim.CheckParams("", settings, n), sim.CheckParams("adversary", noise, n),
		sim.CheckParams("algorithm", config.Algorithm.Params, n), sim.CheckParams("adversary", config.Adversary.Params, n)) {
		if l := d.byPath[bad.Key]; l == nil || l.state != broken {
			d.blame(bad.Key, bad.Reason)
		}
	}
	config.Adversary = noise.Over(config.Adversary)
	return d, settings, config
}

// hasUnknownKey reports a mistyped key, which a message about a missing one would only repeat.
func (d *decoder) hasUnknownKey() bool {
	return slices.ContainsFunc(d.found, func(p problem) bool { _, known := d.places[p.key]; return !known })
}

// findNodes settles n and the labels, which the adversary's file may give.
func (d *decoder) findNodes(settings *Settings, adversaryParams any) (ok bool) {
	n := d.byPath["n"]
	if labeller, ok := adversaryParams.(sim.Labeller); ok {
		if slices.ContainsFunc(d.found, func(p problem) bool { return isPrefix([]string{"adversary"}, splitPath(p.key)) }) {
			return false
		}
		var err error
		if d.labels, err = labeller.Labels(); err != nil {
			d.blameError("adversary", err)
			return false
		}
	}
	switch d.compute(n); {
	case n.given == nil && d.labels == nil:
		if n.state = broken; !d.hasUnknownKey() {
			d.blame("n", "is missing: the number of nodes")
		}
	case n.given == nil:
		settings.N = len(d.labels)
	case d.labels == nil || settings.N == len(d.labels) || n.state == broken:
	case areIndices(d.labels, settings.N):
		d.labels = nil // the other nodes simply never have an edge
	default:
		d.blame("n", fmt.Sprintf("is %d, but the file has %d nodes; leave n out", settings.N, len(d.labels)))
	}
	return true
}

func areIndices(labels []string, n int) bool {
	return !slices.ContainsFunc(labels, func(label string) bool {
		u, err := strconv.Atoi(label)
		return err != nil || u < 0 || u >= n || strconv.Itoa(u) != label
	})
}

// blameError reports an error from the engine or a plug-in, about keys under path.
func (d *decoder) blameError(path string, err error) {
	if bad, ok := errors.AsType[*sim.ParamError](err); ok {
		d.blame(join(path, bad.Key), bad.Reason)
	} else {
		d.blame(path, err.Error())
	}
}
