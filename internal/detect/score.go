package detect

import (
	"math"
	"time"

	"github.com/rewire/rewire/algorithms/detector"
	"github.com/rewire/rewire/internal/table"
)

// Score is the quality of service, in Chen, Toueg and Aguilera's terms, of one detector on a log. Times are seconds.
type Score struct {
	Model     string
	Threshold float64

	Gaps        int     // that were judged
	Seconds     float64 // that they span
	MeanTimeout float64 // which is also the time from a last heartbeat to detection
	Mistakes    []Mistake
}

// Mistake is a suspicion of a peer that was alive.
type Mistake struct{ At, Gap, Timeout float64 }

// Models lists the detectors that [Configure] knows.
var Models = []string{"exponential", "normal", "timeout", "cassandra", "akka"}

// Configure returns a detector. For a fixed timeout the threshold is in seconds.
func Configure(model string, threshold float64, window int, minStddev time.Duration) detector.Config {
	config := detector.Preset(model)
	if model == "normal" {
		config.Model = model
	}
	config.Threshold, config.Timeout, config.Window = threshold, time.Duration(threshold*float64(time.Second)), window
	config.MinStddev = max(config.MinStddev, minStddev)
	return config
}

// Judge holds each gap to the window before it, from the first gap that has a full one.
func Judge(arrivals []int64, config detector.Config) (score Score) {
	tick := int64(1)
	for i := range arrivals[1:] {
		for (arrivals[i+1]-arrivals[i])/tick >= detector.MaxInterval {
			tick *= 10
		}
	}
	seconds := func(ticks float64) float64 { return ticks * float64(tick) / table.Second }
	bank := config.Rule(time.Duration(tick) * time.Microsecond).NewBank(1)
	last, timeouts, span := arrivals[0]/tick, 0.0, 0.0
	bank.Begin(0, last)
	for i, now := range arrivals[1:] {
		if tick > 1 {
			now /= tick
		}
		if i >= config.Window {
			gap, timeout := float64(now-last), bank.Timeout(0)
			if score.Gaps, span, timeouts = score.Gaps+1, span+gap, timeouts+timeout; gap > timeout {
				score.Mistakes = append(score.Mistakes, Mistake{seconds(float64(last) + timeout), seconds(gap), seconds(timeout)})
			}
		}
		bank.Heartbeat(0, now)
		last = now
	}
	score.Seconds, score.MeanTimeout = seconds(span), seconds(timeouts)/float64(score.Gaps)
	return score
}

// PerHour returns the rate of mistakes.
func (s Score) PerHour() float64 { return float64(len(s.Mistakes)) / s.Seconds * 3600 }

// Quality returns the mean time between mistakes, their mean length, and the share of time in which the detector is right.
func (s Score) Quality() (recurrence, duration, accuracy float64) {
	wrong, count := 0.0, float64(len(s.Mistakes))
	for _, m := range s.Mistakes {
		wrong += m.Gap - m.Timeout
	}
	if count == 0 {
		return math.NaN(), math.NaN(), 1
	}
	return s.Seconds / count, wrong / count, 1 - wrong/s.Seconds
}
