package reproduce

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/rewire/rewire/algorithms/detector"
	"github.com/rewire/rewire/internal/report"
	"github.com/rewire/rewire/internal/store"
)

// phiTable is published values of phi. Times are in milliseconds.
type phiTable struct {
	claim, source     string
	model, preset     string
	window            int
	arrivals, silence []int64
	published         string
}

var phiTables = []phiTable{
	{"Exponential phi at 0.5, 1, 3, 8 and 12 mean intervals", "The model's closed form, t/(mean ln 10)", "exponential", "plain", 10,
		[]int64{0, 1000}, []int64{500, 1000, 3000, 8000, 12000}, "0.22 0.43 1.30 3.47 5.21"},
	{"Phi at 666 and 3000 ms, after five arrivals 111 ms apart", "Apache Cassandra's own test", "exponential", "cassandra", 4,
		[]int64{111, 222, 333, 444, 555}, []int64{111, 2445}, "0.4343 9.566"},
	{"Logistic phi at 0, 2, 4, 6 and 7 deviations", "Apache Pekko's formula", "logistic", "plain", 10,
		[]int64{0, 900, 2000}, []int64{1000, 1200, 1400, 1600, 1700}, "0.301 1.643 4.737 10.783 15.369"},
	{"Normal phi at 0, 2, 4, 6 and 7 deviations", "The exact normal tail", "normal", "plain", 10,
		[]int64{0, 900, 2000}, []int64{1000, 1200, 1400, 1600, 1700}, "0.301 1.643 4.499 9.006 11.893"},
}

// verdict feeds the arrivals to a detector, and allows one unit in the last printed digit.
func (t phiTable) verdict() report.Verdict {
	config := detector.Preset(t.preset)
	config.Model, config.Window = t.model, t.window
	bank := config.Rule(time.Millisecond).NewBank(1)
	bank.Begin(0, t.arrivals[0])
	for _, now := range t.arrivals[1:] {
		bank.Heartbeat(0, now)
	}
	v := report.Verdict{Expectation: store.Expectation{Claim: t.claim, Source: t.source}, Expected: t.published, Holds: true}
	for i, printed := range strings.Fields(t.published) {
		want, _ := strconv.ParseFloat(printed, 64) // a slip would fail the claim
		decimals, got := len(printed)-strings.Index(printed, ".")-1, bank.Phi(0, t.arrivals[len(t.arrivals)-1]+t.silence[i])
		v.Measured = strings.TrimSpace(fmt.Sprintf("%s %.*f", v.Measured, decimals, got))
		v.Holds = v.Holds && math.Abs(got-want) <= math.Pow10(-decimals)
	}
	return v
}

// AddDetectorTables adds the claims that need no network.
func (p *Page) AddDetectorTables() {
	s := section{title: "Values of phi"}
	for _, table := range phiTables {
		v := table.verdict()
		s.verdicts, p.Failed = append(s.verdicts, v), p.Failed || !v.Holds
	}
	p.sections = append(p.sections, s)
}
