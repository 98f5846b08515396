package detector

import (
	"math"
	"math/bits"
	"time"
)

// Rule is a configuration in whole ticks of some length, ready to make banks.
type Rule struct {
	fixed, skipOutages              bool
	window                          int
	phi                             func(y float64) float64 // nil for the exponential model
	factor                          float64                 // the timeout in means, or its deviations above the mean
	minStddev, pause                float64
	timeout, first, longest, frozen int64
}

// Rule returns the rule for times that are counted in ticks of the given length.
func (c Config) Rule(tick time.Duration) *Rule {
	ticks := func(d time.Duration) float64 { return float64(d) / float64(tick) }
	whole := func(d time.Duration) int64 { return int64(math.Round(ticks(d))) }
	r := &Rule{fixed: c.Name == "timeout", timeout: whole(c.Timeout)}
	if r.fixed {
		return r
	}
	r.window, r.skipOutages, r.minStddev, r.pause = c.Window, c.SkipOutages, ticks(c.MinStddev), ticks(c.AcceptablePause)
	r.first, r.longest, r.frozen = whole(c.FirstEstimate), whole(c.MaxInterval), whole(c.LocalPause)
	r.factor = c.Threshold * math.Ln10
	if r.phi = map[string]func(float64) float64{"normal": normalPhi, "logistic": logisticPhi}[c.Model]; r.phi != nil {
		r.factor = deviationsAt(r.phi, c.Threshold)
	}
	return r
}

// MaxInterval is the longest interval, in ticks, that a bank remembers exactly.
const MaxInterval = math.MaxUint32

// Bank is one node's detectors, one for each of its peers.
type Bank struct {
	*Rule
	peers []history
	// slots[i][peer] is one remembered interval. Peers fill at about the same
	// pace, so this keeps their writes close, and memory grows only as they fill.
	slots                    [][]uint32
	attended, suspendedUntil int64
	warmed                   uint32
}

// history holds exact sums, so that nothing drifts however long it runs.
type history struct {
	last                    int64
	sum                     uint64
	squaresHigh, squaresLow uint64
	count, next             int32
}

// NewBank returns detectors for peers 0 to peers-1. Each needs a [Bank.Begin].
func (r *Rule) NewBank(peers int) *Bank { return &Bank{Rule: r, peers: make([]history, peers)} }

// Begin takes a peer's first heartbeat, and forgets any earlier ones.
func (b *Bank) Begin(peer int, now int64) {
	b.peers[peer] = history{last: now}
	switch {
	case b.first == 0:
	case b.phi == nil:
		b.remember(peer, b.first)
	default: // two intervals, to give a deviation
		b.remember(peer, b.first-b.first/4)
		b.remember(peer, b.first+b.first/4)
	}
}

// Heartbeat takes a later heartbeat.
func (b *Bank) Heartbeat(peer int, now int64) {
	interval := now - b.peers[peer].last
	if !b.fixed && (b.longest == 0 || interval <= b.longest) && (!b.skipOutages || !b.Overdue(peer, now)) {
		b.remember(peer, interval)
	}
	b.peers[peer].last = now
}

func (b *Bank) remember(peer int, ticks int64) {
	h, interval := &b.peers[peer], uint64(min(ticks, MaxInterval))
	if int(h.next) == len(b.slots) {
		b.slots = append(b.slots, make([]uint32, len(b.peers)))
	}
	slot, dropped := &b.slots[h.next][peer], uint64(0)
	if int(h.count) == b.window {
		dropped = uint64(*slot)
	} else {
		h.count++
	}
	if *slot, h.next = uint32(interval), h.next+1; int(h.next) == b.window {
		h.next = 0
	}
	h.sum += interval - dropped
	low, carry := bits.Add64(h.squaresLow, interval*interval, 0)
	low, borrow := bits.Sub64(low, dropped*dropped, 0)
	h.squaresLow, h.squaresHigh = low, h.squaresHigh+carry-borrow
}

// Warm reads the memory that a peer's next heartbeat will touch, and changes nothing. Such reads for
// many peers overlap, where the cache misses of one heartbeat after another would each be waited for.
func (b *Bank) Warm(peer int) {
	if next := int(b.peers[peer].next); next < len(b.slots) {
		b.warmed += b.slots[next][peer]
	}
}

// Full reports whether a peer's window is.
func (b *Bank) Full(peer int) bool { return int(b.peers[peer].count) == b.window }

// mean includes the acceptable pause.
func (b *Bank) mean(h *history) float64 { return float64(h.sum)/float64(h.count) + b.pause }

// stddev is that of the population, from count·Σx² - (Σx)² in 128 bits.
func (b *Bank) stddev(h *history) float64 {
	high, low := bits.Mul64(h.squaresLow, uint64(h.count))
	sumHigh, sumLow := bits.Mul64(h.sum, h.sum)
	low, borrow := bits.Sub64(low, sumLow, 0)
	high += h.squaresHigh*uint64(h.count) - sumHigh - borrow
	return max(b.minStddev, math.Sqrt(float64(float64(high)*(1<<64))+float64(low))/float64(h.count))
}

// Timeout returns the silence, in ticks, that a peer is now allowed. With no interval to go by it is infinite.
func (b *Bank) Timeout(peer int) float64 {
	switch h := &b.peers[peer]; {
	case b.fixed:
		return float64(b.timeout)
	case h.count == 0:
		return math.Inf(1)
	case b.phi == nil:
		return b.factor * b.mean(h)
	default:
		return b.mean(h) + float64(b.factor*b.stddev(h))
	}
}

// Overdue reports whether a peer's silence is longer than its timeout.
func (b *Bank) Overdue(peer int, now int64) bool {
	return float64(now-b.peers[peer].last) > b.Timeout(peer)
}

// Deadline returns the first tick at which the peer would be convicted.
func (b *Bank) Deadline(peer int) int64 {
	return max(b.peers[peer].last+int64(min(b.Timeout(peer), 1<<60))+1, b.suspendedUntil)
}

// Attend tells the bank that its owner is running, and reports whether it may
// convict. A gap between calls that exceeds the local pause suspends convictions.
func (b *Bank) Attend(now int64) (mayConvict bool) {
	if b.frozen > 0 && now-b.attended > b.frozen {
		b.suspendedUntil = now + b.frozen
	}
	b.attended = now
	return now >= b.suspendedUntil
}

// Phi returns -log10 of the chance that a live peer would be silent so long. A fixed timeout has none.
func (b *Bank) Phi(peer int, now int64) float64 {
	h := &b.peers[peer]
	switch silence := float64(now - h.last); {
	case b.fixed || h.count == 0:
		return 0
	case b.phi == nil:
		return silence / (b.mean(h) * math.Ln10)
	default:
		return b.phi((silence - b.mean(h)) / max(b.stddev(h), 1e-9))
	}
}
