package detector_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/rewire/rewire/algorithms/detector"
)

func Example() {
	bank := detector.Preset("plain").Rule(time.Millisecond).NewBank(1)
	bank.Begin(0, 0)
	bank.Heartbeat(0, 1000)
	for _, silence := range []int64{500, 1000, 3000, 8000, 12000} {
		fmt.Printf("%.2f ", bank.Phi(0, 1000+silence))
	}
	fmt.Println(bank.Deadline(0))
	// Output: 0.22 0.43 1.30 3.47 5.21 19421
}

func fed(config detector.Config, arrivals ...int64) *detector.Bank {
	bank := config.Rule(time.Millisecond).NewBank(1)
	bank.Begin(0, arrivals[0])
	for _, now := range arrivals[1:] {
		bank.Heartbeat(0, now)
	}
	return bank
}

func TestNormalModels(t *testing.T) {
	for model, want := range map[string]string{"logistic": "[0.301 1.643 4.737 10.783 15.369]", "normal": "[0.301 1.643 4.499 9.006 11.893]"} {
		bank := fed(detector.Config{Model: model, Threshold: 8, Window: 10}, 0, 900, 2000) // mean 1000, deviation 100
		var got []float64
		for _, silence := range []int64{1000, 1200, 1400, 1600, 1700} {
			got = append(got, bank.Phi(0, 2000+silence))
		}
		if text := fmt.Sprintf("%.3f", got); text != want {
			t.Errorf("%s: got %s, want %s", model, text, want)
		}
		if deadline := bank.Deadline(0); bank.Phi(0, deadline) <= 8 || bank.Phi(0, deadline-1) > 8 {
			t.Errorf("%s: phi does not cross the threshold at %d", model, deadline)
		}
		last := 0.0
		for now := int64(2500); now < 1e15; now += 1 + now/5000 {
			phi := bank.Phi(0, now)
			if !(phi > last) || math.IsInf(phi, 0) {
				t.Fatalf("%s: phi goes from %v to %v at %d", model, last, phi, now)
			}
			last = phi
		}
	}
}

func TestCassandra(t *testing.T) {
	config := detector.Preset("cassandra")
	if got := fed(config, 0).Deadline(0); got != 36842 {
		t.Errorf("with only the first sample of 2 s, the deadline is %d", got)
	}
	config.Window = 4
	bank := fed(config, 111, 222, 333, 444, 555)
	if got := fmt.Sprintf("%.4f %.3f", bank.Phi(0, 666), bank.Phi(0, 3000)); got != "0.4343 9.566" {
		t.Errorf("got %s", got)
	}
	if before := bank.Timeout(0); func() float64 { bank.Heartbeat(0, 2556); return bank.Timeout(0) }() != before {
		t.Error("an interval over 2 s was remembered")
	}
	if got := fmt.Sprint(bank.Attend(5000), bank.Attend(10_001), bank.Attend(15_000), bank.Attend(15_001)); got != "true false false true" {
		t.Errorf("around a local pause: %s", got)
	}
}

func TestAkka(t *testing.T) {
	bank := fed(detector.Preset("akka"), 0)
	if got := fmt.Sprintf("%.3f", bank.Phi(0, 4000+2*250)); got != "1.643" {
		t.Errorf("two deviations past the estimate and the pause, phi is %s", got)
	}
	before := bank.Timeout(0)
	if bank.Heartbeat(0, 60_000); bank.Timeout(0) != before {
		t.Error("an outage was remembered")
	}
}

func TestRunningSumsAgreeWithRecomputing(t *testing.T) {
	const window = 50
	bank, r := fed(detector.Config{Model: "normal", Threshold: 3, Window: window}, 0), rand.New(rand.NewPCG(1, 2))
	var intervals []float64
	for i, now := 0, int64(0); i < 5000; i++ {
		interval := 1_000_000 + r.Int64N(5)
		if i%500 < 3 {
			interval = 4_000_000_000 // squares that overflow 64 bits together
		}
		now, intervals = now+interval, append(intervals, float64(interval))
		bank.Heartbeat(0, now)
		mean, sd := stat.PopMeanStdDev(intervals[max(0, len(intervals)-window):], nil)
		if want := mean + sd*distuv.UnitNormal.Quantile(0.999); i > 0 && math.Abs(bank.Timeout(0)/want-1) > 1e-11 {
			t.Fatalf("step %d: timeout %v, want %v", i, bank.Timeout(0), want)
		}
	}
}
