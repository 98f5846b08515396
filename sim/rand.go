package sim

import (
	"math"
	"math/bits"
)

// Rand is a SplitMix64 random stream. Its value is its whole state, so a copy
// repeats the same draws. It is a math/rand/v2 Source.
type Rand uint64

const goldenGamma = 0x9e3779b97f4a7c15

// Uint64 returns the next 64 random bits.
func (r *Rand) Uint64() uint64 {
	*r += goldenGamma
	return r.mixed()
}

// mixed and below take the stream by value. A hot loop that advances a local
// copy by goldenGamma itself keeps the stream in a register.
func (r Rand) mixed() uint64 {
	z := uint64(r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (r Rand) below(n int) int {
	hi, _ := bits.Mul64(r.mixed(), uint64(n))
	return int(hi)
}

// Fork returns the independent stream that key names, and leaves r as it was.
func (r Rand) Fork(key int) Rand {
	child := Rand(r.Uint64() + uint64(key)*goldenGamma)
	return Rand(child.Uint64())
}

// IntN returns a uniform integer in [0, n). Its bias is below n/2^64.
func (r *Rand) IntN(n int) int {
	*r += goldenGamma
	return r.below(n)
}

// Other returns a uniform integer in [0, n) that is not u.
func (r *Rand) Other(n, u int) int { return skip(r.IntN(n-1), u) }

// skip returns v if it is below u, and v+1 if not, without a branch.
func skip(v, u int) int { return v - (u-1-v)>>63 }

// Float64 returns a uniform number in [0, 1).
func (r *Rand) Float64() float64 { return float64(r.Uint64()>>11) / (1 << 53) }

// Chance returns true with probability p.
func (r *Rand) Chance(p float64) bool { return r.Float64() < p }

// Perm fills order with a uniform permutation of its indices.
func (r *Rand) Perm(order []int32) {
	stream := *r
	for i := range order {
		stream += goldenGamma
		j := stream.below(i + 1)
		order[i] = order[j]
		order[j] = int32(i)
	}
	*r = stream
}

const maxFailures = 1 << 60

// Failures returns how many tries fail before one succeeds, each with chance p.
func (r *Rand) Failures(p float64) int {
	if p <= 0 {
		return maxFailures
	}
	return int(min(math.Log(1-r.Float64())/math.Log1p(-p), maxFailures))
}

// The streams of one run. Each part draws from its own, so that two algorithms
// given one seed meet the same graphs, requests and faults.
const (
	adversaryStream = iota
	workloadStream
	faultStream
	networkStream
	nodeStream
)
