// Package detector decides from heartbeats whether a peer has failed: by a fixed
// timeout, or by the phi-accrual method of Hayashibara et al. It does not need
// the engine. Every operation takes constant time.
package detector

import (
	"math"
	"time"
)

// Config describes a detector. Start from [Preset].
type Config struct {
	Name   string `yaml:"name" help:"a fixed timeout, or phi-accrual; cassandra and akka are short for phi with that preset" choices:"timeout phi cassandra akka" short:"true"`
	Preset string `yaml:"preset" help:"sets the keys below; the defaults shown are plain's" choices:"plain cassandra akka" when:"name=phi"`

	Timeout time.Duration `yaml:"timeout" help:"the silence after which a peer is dead" min:"1" when:"name=timeout"`

	Model           string        `yaml:"model" help:"the distribution of intervals; logistic is Akka's stand-in for normal" choices:"exponential normal logistic" when:"name=phi"`
	Threshold       float64       `yaml:"threshold" help:"the phi above which a peer is dead" min:"0.001" max:"1e6" when:"name=phi"`
	Window          int           `yaml:"window" help:"how many intervals to remember" min:"1" max:"1e6" when:"name=phi"`
	MinStddev       time.Duration `yaml:"min_stddev" help:"a floor under the deviation" when:"name=phi"`
	AcceptablePause time.Duration `yaml:"acceptable_pause" help:"added to the mean interval" when:"name=phi"`
	FirstEstimate   time.Duration `yaml:"first_estimate" help:"the interval assumed before any is seen" when:"name=phi" default:"the heartbeat interval"`
	MaxInterval     time.Duration `yaml:"max_interval" help:"longer intervals are not remembered; 0s for no limit" when:"name=phi"`
	SkipOutages     bool          `yaml:"skip_outages" help:"do not remember an interval that ends while the peer is held dead" when:"name=phi"`
	LocalPause      time.Duration `yaml:"local_pause" help:"after a longer pause of its own, a node convicts nobody for this long; 0s for never" when:"name=phi"`
}

// Preset returns the configuration of timeout, plain (phi), cassandra or akka.
func Preset(name string) Config {
	c := Config{Name: "phi", Preset: "plain", Timeout: 5 * time.Second, Model: "exponential", Threshold: 8, Window: 1000}
	switch name {
	case "timeout":
		c.Name = name
	case "cassandra":
		c.Preset, c.FirstEstimate, c.MaxInterval, c.LocalPause = name, 2*time.Second, 2*time.Second, 5*time.Second
	case "akka":
		c.Preset, c.Model, c.SkipOutages = name, "logistic", true
		c.MinStddev, c.AcceptablePause, c.FirstEstimate = 100*time.Millisecond, 3*time.Second, time.Second
	}
	return c
}

// ApplyPreset resets the configuration to what its name and preset stand for.
func (c *Config) ApplyPreset() {
	if c.Name == "phi" {
		*c = Preset(c.Preset)
	} else {
		*c = Preset(c.Name)
	}
}

// normalPhi is -log10 of the normal tail beyond y deviations. Far out, where the
// tail itself would underflow, it uses the asymptotic series.
func normalPhi(y float64) float64 {
	if y < 30 {
		return -math.Log10(math.Erfc(y/math.Sqrt2) / 2)
	}
	v := 1 / (y * y)
	return (y*y/2 + math.Log(y*math.Sqrt(2*math.Pi)) - math.Log1p(v*(v*(3-15*v)-1))) / math.Ln10
}

// logisticPhi is Akka's approximation of normalPhi, in a form that cannot overflow.
func logisticPhi(y float64) float64 {
	x := y * (1.5976 + 0.070566*y*y)
	return (max(x, 0) + math.Log1p(math.Exp(-math.Abs(x)))) / math.Ln10
}

// deviationsAt inverts a rising phi by bisection.
func deviationsAt(phi func(y float64) float64, threshold float64) float64 {
	low, high := -50.0, 1e4
	for range 100 {
		if middle := (low + high) / 2; phi(middle) > threshold {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}
