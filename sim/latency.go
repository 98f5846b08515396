package sim

import (
	"math"
	"math/rand/v2"
	"time"
)

// Latency is the one-way delay of a hop.
type Latency struct {
	Distribution string   `yaml:"distribution" help:"how the delay varies from message to message" choices:"constant uniform normal lognormal exponential"`
	Mean         Duration `yaml:"mean" help:"the mean delay" short:"true" when:"distribution=constant normal lognormal exponential" default:"1 round"`
	SD           Duration `yaml:"sd" help:"its standard deviation" when:"distribution=normal lognormal" min:"1" default:"required"`
	Min          Duration `yaml:"min" help:"the least delay" when:"distribution=uniform"`
	Max          Duration `yaml:"max" help:"the greatest delay" when:"distribution=uniform" min:"1" default:"required"`
	File         *File    `yaml:"file" help:"a square matrix of round-trip times between sites; node u is at site u mod sites" when:"distribution=constant"`
	Unit         string   `yaml:"unit" help:"the unit of that matrix: s, ms or us" when:"distribution=constant" default:"required with file"`

	// RoundTrips is the matrix. A scenario fills it from File.
	RoundTrips [][]time.Duration
}

// hopDelays draws delays in rounds.
type hopDelays struct {
	fixed  int
	random func(from, to int, r *Rand) float64
}

func (h hopDelays) draw(from, to int, r *Rand) int {
	if h.random == nil {
		return h.fixed
	}
	return wholeRounds(h.random(from, to, r))
}

func (l Latency) hopDelays(env *Env) (hopDelays, error) {
	round := env.RoundLength()
	mean, sd, least, most := l.Mean.In(round), l.SD.In(round), l.Min.In(round), l.Max.In(round)
	delays := hopDelays{fixed: max(1, env.Rounds(l.Mean))}
	if mean == 0 && l.Distribution != "constant" && l.Distribution != "uniform" {
		return delays, Invalid("mean", "a %s latency needs a mean", l.Distribution)
	}
	switch l.Distribution {
	case "uniform":
		if most < least {
			return delays, Invalid("max", "%v is below min, %v", l.Max, l.Min)
		}
		delays.random = func(_, _ int, r *Rand) float64 { return least + float64(r.Float64()*(most-least)) }
	case "normal":
		delays.random = func(_, _ int, r *Rand) float64 { return mean + float64(rand.New(r).NormFloat64()*sd) }
	case "lognormal":
		variance := math.Log1p(sd * sd / (mean * mean))
		mu, sigma := math.Log(mean)-variance/2, math.Sqrt(variance)
		delays.random = func(_, _ int, r *Rand) float64 { return math.Exp(mu + float64(rand.New(r).NormFloat64()*sigma)) }
	case "exponential":
		delays.random = func(_, _ int, r *Rand) float64 { return rand.New(r).ExpFloat64() * mean }
	}
	if sites := len(l.RoundTrips); sites > 0 {
		if mean != 0 {
			return delays, Invalid("mean", "give a mean or a file, not both")
		}
		env.sim.timed = true
		delays.random = func(from, to int, _ *Rand) float64 {
			return float64(l.RoundTrips[from%sites][to%sites]) / 2 / float64(round)
		}
	}
	return delays, nil
}

// checkOneRound refuses a latency for nodes whose messages arrive in the round they are sent.
func (s *Simulation) checkOneRound(what string) error {
	if delays := s.transport.delays; delays.random != nil || delays.fixed > 1 {
		return Invalid("network.latency", "%s's %s arrive within their round, so a longer latency cannot apply; "+
			"set network.round to the time that a round takes", s.config.Algorithm.Name, what)
	}
	return nil
}
