package swim

import (
	"math"
	"math/bits"

	"github.com/rewire/rewire/sim"
)

// timing is the parameters' durations in rounds, and the formulas that scale them with a table's size.
type timing struct {
	Params
	paper bool

	period, timeout, tcpTimeout   int
	gossipEvery, gossipToDead     int
	pushPullEvery, reconnectEvery int
	maxAccusers                   int
	memoSize, memoRetransmits     int
}

func newTiming(env *sim.Env, p Params) timing {
	t := timing{
		Params: p, paper: p.Rules == "paper",
		period: env.Rounds(p.ProbeInterval), timeout: env.Rounds(p.ProbeTimeout), tcpTimeout: env.Rounds(p.TCPTimeout),
		gossipToDead: env.Rounds(p.GossipToTheDeadTime), pushPullEvery: env.Rounds(p.PushPullInterval),
	}
	t.maxAccusers = 1 + t.wantedConfirmations(env.N+p.SuspicionMult)
	if p.GossipNodes > 0 {
		t.gossipEvery = env.Rounds(p.GossipInterval)
	}
	if !t.paper {
		t.reconnectEvery = env.Rounds(p.ReconnectInterval)
	}
	return t
}

// paperLog is the logarithm of the paper's prototype.
func paperLog(size int) float64 { return math.Ceil(math.Log(float64(size + 1))) }

// retransmits returns the number of packets that carry each rumour.
func (t *timing) retransmits(size int) int {
	if size != t.memoSize {
		scale := math.Ceil(math.Log10(float64(size + 1)))
		if t.paper {
			scale = paperLog(size)
		}
		t.memoSize, t.memoRetransmits = size, t.RetransmitMult*int(scale)
	}
	return t.memoRetransmits
}

// wantedConfirmations returns how many other accusers bring a suspicion down to its least timeout.
func (t *timing) wantedConfirmations(size int) int {
	if wanted := t.SuspicionMult - 2; t.HealthSuspicion && wanted > 0 && wanted <= size-2 {
		return wanted
	}
	return 0
}

// suspicionTimeout returns the rounds from first suspecting a node to declaring it dead.
func (t *timing) suspicionTimeout(size, confirmations int) int {
	scale := math.Floor(1000*max(1, math.Log10(float64(size)))) / 1000
	if t.paper {
		scale = paperLog(size)
	}
	least := float64(t.SuspicionMult*t.period) * scale
	timeout := least
	if wanted := t.wantedConfirmations(size); confirmations < wanted {
		most := least * float64(t.SuspicionMaxTimeoutMult)
		timeout = most - float64((most-least)*math.Log(float64(confirmations+1))/math.Log(float64(wanted+1)))
	}
	return int(timeout + 1e-6)
}

// pushPullPeriod grows by one base interval each time the table doubles past 32.
func (t *timing) pushPullPeriod(size int) int {
	return t.pushPullEvery * (1 + bits.Len(uint(size-1)/32))
}
